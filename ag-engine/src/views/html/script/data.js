// The shape of the JSON that `data/mod.rs` writes. It has only types, so it is not in the page.
// Rows refer to nodes, values, attributes and texts by their indexes. Places are in bytes.

/**
 * @typedef {object} Data
 * @property {string} name
 * @property {string} source All the files, with a line end between two.
 * @property {[name: string, start: number][]} files At least one, whose name may be empty.
 * @property {boolean} isOnDemand
 * @property {boolean} hasFailed
 * @property {AttributeRow[]} attributes
 * @property {NodeRow[]} nodes Breadth first.
 * @property {ValueRow[]} values
 * @property {(number | AttemptRow[])[]} steps Each is a value, or a fixed point.
 * @property {DiagnosticRow[]} diagnostics
 * @property {(string | Run[])[]} texts
 * @property {string[]} pieces
 * @property {number[]} cutTexts
 * @property {Record<string, number>} omitted How many of each thing the page has no room for.
 */

/** @typedef {"inherited" | "synthesized" | "local" | "check" | "child"} Role */
/** @typedef {"error" | "warning"} Severity */
/** @typedef {[name: string, end: string, role: Role, isShown: boolean]} AttributeRow */
/** @typedef {[firstPiece: number, count: number]} Run */
/** @typedef {[value: number, round: number, given: number, result: number]} AttemptRow */
/** @typedef {[start: number, end: number, message: number, place: number]} LabelRow */

/**
 * @typedef {[
 *   severity: Severity, start: number, end: number, message: number, cause: number | null,
 *   extras?: { code?: number, labels?: LabelRow[], notes?: number[], advice?: number[] },
 * ]} DiagnosticRow
 */

/**
 * @typedef {[
 *   parent: number | null, label: number, production: number, start: number, end: number,
 *   extras?: { isComputed?: true, isOriginal?: true, isAction?: true, lostChildren?: number, firstCopy?: number },
 * ]} NodeRow
 */

/**
 * @typedef {[
 *   node: number, attribute: number, text: number | null, equation: number, generated: number,
 *   owner: number | null, reads: number[],
 *   extras?: {
 *     calls?: [given: number, result: number][], targets?: number[], isPassedOn?: true,
 *     lostCalls?: number, lostReads?: number, lostReaders?: number,
 *   },
 * ]} ValueRow
 */

export {};
