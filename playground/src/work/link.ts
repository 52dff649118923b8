// Work as the fragment of a link, which a browser never sends to a server.

import { deflate, fromBase64, inflate, toBase64 } from "./bytes";
import { type Work, checkedWork } from "./work";

const PREFIX = "#work=";
const MAX_BYTES = 500_000;

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Undefined if the work is too large for a link. */
export async function toFragment(work: Work): Promise<string | undefined> {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  return bytes.length > MAX_BYTES ? undefined : PREFIX + toBase64(await deflate(bytes));
}

/** Undefined if the link is damaged or too large. */
export async function fromFragment(fragment: string): Promise<Work | undefined> {
  try {
    const bytes = await inflate(fromBase64(fragment.slice(PREFIX.length)), "deflate", MAX_BYTES);
    return checkedWork(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}
