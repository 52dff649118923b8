// Compression, and base 64.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** In the alphabet that is safe in a URL. */
export function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const stream = new Response(bytes).body!.pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Fails once the result is longer than `most` bytes, so a small bomb cannot fill the memory. */
export function inflate(bytes: Uint8Array<ArrayBuffer>, format: CompressionFormat, most: number): Promise<ArrayBuffer> {
  // A whole piece is unpacked before any of it is counted, and may grow a thousandfold.
  const PIECE = 16_384;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(out) {
      if (offset >= bytes.length) return out.close();
      out.enqueue(bytes.subarray(offset, offset + PIECE));
      offset += PIECE;
    },
  });
  let length = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, out) {
      length += piece.length;
      if (length > most) throw new RangeError("too long");
      out.enqueue(piece);
    },
  });
  return new Response(pieces.pipeThrough(new DecompressionStream(format)).pipeThrough(counter)).arrayBuffer();
}
