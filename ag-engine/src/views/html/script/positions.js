// The input by bytes, lines and columns.

import { firstIndex } from "./lists.js";

export const input = { bytes: new Uint8Array(), lineStarts: [0] };

// It drops a leading byte order mark, which has nothing to show.
const decoder = new TextDecoder();

/** @param {string} source */
export function readInput(source) {
  input.bytes = new TextEncoder().encode(source);
  input.lineStarts = [0];
  input.bytes.forEach((byte, at) => {
    if (byte === 10) input.lineStarts.push(at + 1);
  });
}

/** @type {(start: number, end: number) => string} */
export const decode = (start, end) => decoder.decode(input.bytes.subarray(start, end));

/** @param {number} offset */
export const lineOf = (offset) => firstIndex(input.lineStarts, (start) => start > offset) - 1;

/**
 * `LINE:COLUMN` as diagnostics count them, or nothing past the source that the page holds.
 *
 * @param {number} offset
 */
export function position(offset) {
  if (offset > input.bytes.length) return "";
  const line = lineOf(offset);
  return `${line + 1}:${[...decode(input.lineStarts[line], offset)].length + 1}`;
}
