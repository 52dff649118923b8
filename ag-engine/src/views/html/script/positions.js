// The input by files, bytes, lines and columns.

/** @import { Data } from "./data.js" */
import { firstIndex } from "./lists.js";
import { visible } from "./text.js";

export const input = { bytes: new Uint8Array(), lineStarts: [0], files: [{ name: "", firstLine: 0 }] };

// It drops a leading byte order mark, which has nothing to show.
const decoder = new TextDecoder();

/** @param {Data} data */
export function readInput({ source, files }) {
  input.bytes = new TextEncoder().encode(source);
  input.lineStarts = [0];
  input.bytes.forEach((byte, at) => {
    if (byte === 10) input.lineStarts.push(at + 1);
  });
  input.files = files.map(([name, start]) => ({ name: visible(name), firstLine: lineOf(start) }));
}

/** @type {(start: number, end: number) => string} */
export const decode = (start, end) => decoder.decode(input.bytes.subarray(start, end));

/** @param {number} offset */
export const lineOf = (offset) => firstIndex(input.lineStarts, (start) => start > offset) - 1;

/** @param {number} line */
export const fileOf = (line) => input.files[firstIndex(input.files, ({ firstLine }) => firstLine > line) - 1];

/**
 * `FILE:LINE:COLUMN` as diagnostics count them, or nothing past the source that the page holds.
 *
 * @param {number} offset
 */
export function position(offset) {
  if (offset > input.bytes.length) return "";
  const line = lineOf(offset);
  const { name, firstLine } = fileOf(line);
  return `${name && `${name}:`}${line - firstLine + 1}:${[...decode(input.lineStarts[line], offset)].length + 1}`;
}
