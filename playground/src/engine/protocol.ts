// What the page asks of the wasm, and what it answers. `wasm/src/answer.rs` is the other side.

import type { Work } from "../work/work";

/** With `file`, the content is that download of the tab. */
export type Request = Work & { file?: string };

export interface Answer {
  notation: Exclude<Work["notation"], "auto">;
  faults: Fault[];
  /** What the root inherits, if the grammar could be loaded. */
  inputs: string[] | null;
  /** How many results there are to choose among, if the input could be parsed. */
  results: number | null;
  brief: string[];
  /** Of the type that the tab says. Null after a refusal, or a fault that leaves nothing to show. */
  content: unknown;
  refusal: string | null;
}

export interface Fault {
  severity: "error" | "warning";
  code: string | null;
  message: string;
  notes: string[];
  help: string | null;
  /** The first is the fault's own. */
  places: Place[];
  fixes: Fix[];
}

/** An offer to replace the text of a place, whose label says what the change is. */
export interface Fix {
  place: Place;
  text: string;
}

/** Offsets count UTF-16 units, as the editors do. */
export interface Place {
  editor: "grammar" | "input";
  from: number;
  to: number;
  label: string;
}

export interface Resources {
  classics: { name: string; summary: string; sample: string; source: string }[];
  /** The page of `--format html`, with no tree. */
  explorer: string;
}

/** From the worker. After `crash` it is of no more use. */
export type Reply = { answer: unknown; memory: number } | { crash: string };
