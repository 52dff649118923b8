// What the page makes of its data. It has only types, so it is not in the page.

/** @import { Data, Role, Severity } from "./data.js" */

/**
 * @typedef {object} Model
 * @property {Data} data
 * @property {TreeNode} root
 * @property {TreeNode[]} nodes Parents before their children.
 * @property {TreeNode[]} tokens Those of the input, in its order.
 * @property {Value[]} values
 * @property {Step[]} steps
 * @property {Diagnostic[]} diagnostics
 */

/**
 * @typedef {object} TreeNode
 * @property {number} id
 * @property {"nonterminal" | "token" | "action" | "empty"} kind An empty one is the leaf ε.
 * @property {string} label
 * @property {string} production
 * @property {number} start
 * @property {number} end
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {number} lostChildren
 * @property {number} depth
 * @property {number} size The nodes of its subtree.
 * @property {boolean} isComputed
 * @property {boolean} isOriginal
 * @property {TreeNode[]} family It and its copies, or its original and their other copies.
 * @property {Value[]} values
 * @property {Diagnostic[]} diagnostics
 * @property {boolean} isFolded
 * @property {Box} box
 */

/**
 * @typedef {object} Box
 * @property {Value[]} rows
 * @property {number} x Its centre.
 * @property {number} y Its top.
 * @property {number} width
 * @property {number} height
 * @property {boolean} isPlaced Whether no ancestor is folded.
 */

/**
 * An attribute, a local, a check or a `child` of one node.
 *
 * @typedef {object} Value
 * @property {number} id
 * @property {TreeNode} node
 * @property {number} attribute
 * @property {string} name
 * @property {string} end `.in` or `.out`, on a chain.
 * @property {Role} role
 * @property {boolean} isShown Whether boxes have it, until a switch says otherwise.
 * @property {Result[]} results None if it was not computed, and with parameters one for each call.
 * @property {boolean} isPassedOn Whether its calls went straight to an equation further up.
 * @property {string} equation
 * @property {string} generated
 * @property {TreeNode | null} owner
 * @property {Value[]} reads
 * @property {Value[]} readers
 * @property {Value | null} source Where it was made, if it is only a copy.
 * @property {TreeNode[]} targets What it refers to, or attaches.
 * @property {Diagnostic[]} diagnostics What its equation reported.
 * @property {Step[]} steps
 * @property {number} due The index of the step at which it appears, or -1 if it has none.
 * @property {{ calls: number, reads: number, readers: number }} lost
 */

/** @typedef {{ content: string, isCut: boolean }} Printed */
/** @typedef {{ given: string, text: Printed }} Result `given` is the arguments, in their parentheses. */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {Value} value
 * @property {Attempt | null} attempt
 */

/**
 * A value on the way to a fixed point.
 *
 * @typedef {object} Attempt
 * @property {{ rounds: number, end: number }} fixedPoint `end` is the index after its last step.
 * @property {number} round From 1, or 0 for a starting value.
 * @property {Result} result
 * @property {Result | null} before
 */

/**
 * @typedef {object} Diagnostic
 * @property {Severity} severity
 * @property {number} start
 * @property {number} end
 * @property {string} message
 * @property {TreeNode} node
 * @property {Value | null} cause
 * @property {string | null} code
 * @property {DiagnosticLabel[]} labels
 * @property {string[]} notes
 * @property {string[]} advice The help, and a line for each fix.
 */

/**
 * @typedef {object} DiagnosticLabel
 * @property {string} message
 * @property {string} place `LINE:COLUMN`, after the file if that is another.
 * @property {TreeNode} node
 */

export {};
