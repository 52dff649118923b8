// Runs the wasm off the page's thread. The first message is its code, and each other is a request.

import type { Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer_resize(length: number): void;
  buffer_address(): number;
  buffer_length(): number;
  answer_request(): void;
}

/** A larger answer would freeze the page that had to show it. */
const MAX_ANSWER_BYTES = 40_000_000;

let wasm: Exports;

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | string>) => {
  if (typeof data === "string") postMessage(reply(data));
  else wasm = new WebAssembly.Instance(new WebAssembly.Module(data)).exports as unknown as Exports;
});

function buffer(): Uint8Array {
  // Read last, since the memory gets a new buffer whenever it grows.
  const [address, length] = [wasm.buffer_address(), wasm.buffer_length()];
  return new Uint8Array(wasm.memory.buffer, address, length);
}

function reply(request: string): Reply {
  const bytes = new TextEncoder().encode(request);
  wasm.buffer_resize(bytes.length);
  buffer().set(bytes);
  try {
    wasm.answer_request();
  } catch (error) {
    return { crash: cause(error) };
  }
  if (buffer().length > MAX_ANSWER_BYTES) return { crash: "the result is too large to show" };
  const answer = JSON.parse(new TextDecoder().decode(buffer()));
  return { answer, memory: wasm.memory.buffer.byteLength };
}

function cause(error: unknown): string {
  if (!(error instanceof WebAssembly.RuntimeError)) return "this is nested too deeply for the browser";
  const panic = new TextDecoder().decode(buffer());
  return panic ? `attrgram has a bug: ${panic}` : "this needs more memory than the playground has";
}
