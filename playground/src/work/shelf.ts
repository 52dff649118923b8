// Keeps work in the browser.
//
// Each piece of work that was edited has a key of its own in `localStorage`. An example or a link
// gets a new key at its first edit, so opening one overwrites nothing. What this window shows, edited
// or not, is also in `sessionStorage`, so that a reload brings back just that.

import { type Work, checkedWork } from "./work";

const PREFIX = "attrgram:work:";
const WINDOW_KEY = "attrgram:window";
const MAX_KEPT = 30;

export interface Kept {
  /** Empty until the work is edited. */
  key: string;
  /** When it was last edited. */
  time: number;
  work: Work;
}

export function unkept(work: Work): Kept {
  return { key: "", time: 0, work };
}

/** The newest first. */
export function keptWorks(): Kept[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const works = keys.filter((key) => key.startsWith(PREFIX)).flatMap((key) => read("localStorage", key) ?? []);
  return works.toSorted((a, b) => b.time - a.time);
}

/** What this window showed before a reload. */
export function windowsWork(): Kept | undefined {
  return read("sessionStorage", WINDOW_KEY);
}

/** Saves what the window shows, and updates its key and time. False if the browser refuses an edit. */
export function keep(kept: Kept, isEdit: boolean): boolean {
  // If another window has changed the same work since, both versions are kept.
  const isOwn = read("localStorage", kept.key)?.time === kept.time;
  if (isEdit) kept.time = Math.max(Date.now(), kept.time + 1);
  if (isEdit && !isOwn) {
    kept.key = PREFIX + kept.time + Math.random().toString(36).slice(1, 8);
    for (const old of keptWorks().slice(MAX_KEPT - 1)) attempt(() => localStorage.removeItem(old.key));
  }
  write("sessionStorage", WINDOW_KEY, kept);
  return !(isEdit || isOwn) || write("localStorage", kept.key, kept);
}

/** Storage may be forbidden or full, and then even naming it throws. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

type Place = "localStorage" | "sessionStorage";

function read(place: Place, key: string): Kept | undefined {
  const stored = attempt(() => JSON.parse(window[place].getItem(key) ?? "null"));
  const work = checkedWork(stored?.work);
  return work && { key: String(stored.key), time: Number(stored.time) || 0, work };
}

function write(place: Place, key: string, kept: Kept): boolean {
  return attempt(() => {
    window[place].setItem(key, JSON.stringify(kept));
    return true;
  }) ?? false;
}
