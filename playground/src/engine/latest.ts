// Keeps up with typing: of the requests that wait, only the newest is run.

import { type Engine, Stopped } from "./engine";
import type { Answer, Request } from "./protocol";

/** How long an outdated request may keep a newer one waiting. A new worker costs less. */
const PATIENCE_MS = 1_000;

interface Listener {
  answered(request: Request, answer: Answer): void;
  stopped(request: Request, reason: string): void;
  busy(isBusy: boolean): void;
}

/** Gives the function to call with each new request. */
export function latestOnly(engine: Engine, listener: Listener): (request: Request) => void {
  let waiting: Request | undefined;
  let isRunning = false;
  let impatience: number | undefined;

  async function drain() {
    isRunning = true;
    listener.busy(true);
    try {
      while (waiting) {
        const request = waiting;
        waiting = undefined;
        await run(request);
      }
    } finally {
      isRunning = false;
      listener.busy(false);
    }
  }

  async function run(request: Request) {
    try {
      listener.answered(request, await engine.ask(request));
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      if (!waiting) listener.stopped(request, error.message);
    } finally {
      clearTimeout(impatience);
      impatience = undefined;
    }
  }

  return (request) => {
    waiting = request;
    if (!isRunning) void drain();
    else impatience ??= window.setTimeout(() => engine.interrupt("the text changed"), PATIENCE_MS);
  };
}
