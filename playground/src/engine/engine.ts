// Keeps a worker alive, and replaces one that has crashed, run away or leaked enough.

import { byId } from "../dom";
import { fromBase64, inflate } from "../work/bytes";
import type { Answer, Reply, Request, Resources } from "./protocol";

const TIME_LIMIT_SECONDS = 10;
/** Each request leaks its grammar's schema and its spans. Only a new worker frees them. */
const MAX_REQUESTS = 2_000;
const MAX_MEMORY_BYTES = 256 << 20;

/** The worker was ended before it answered. The message says why. */
export class Stopped extends Error {}

/** Answers requests one at a time, in their order. */
export class Engine {
  private readonly script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
  private readonly code = inflate(fromBase64(byId("wasm").textContent), "gzip", Infinity);
  private worker?: Worker;
  private requests = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private finish?: (reply: Reply) => void;

  resources(): Promise<Resources> {
    return this.enqueue("resources") as Promise<Resources>;
  }

  ask(request: Request): Promise<Answer> {
    return this.enqueue(request) as Promise<Answer>;
  }

  /** Gives up the request that is running. */
  interrupt(reason: string) {
    this.finish?.({ crash: reason });
  }

  private enqueue(request: unknown): Promise<unknown> {
    // Rust's strings cannot hold half a surrogate pair. Its replacement is as long.
    const json = JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    const answer = this.queue.then(() => this.exchange(json));
    this.queue = answer.catch(() => {});
    return answer;
  }

  private async exchange(request: string): Promise<unknown> {
    const worker = (this.worker ??= await this.start());
    const timer = setTimeout(() => this.interrupt(`this was stopped after ${TIME_LIMIT_SECONDS} seconds`), TIME_LIMIT_SECONDS * 1000);
    const reply = await new Promise<Reply>((resolve) => {
      this.finish = resolve;
      worker.postMessage(request);
    });
    clearTimeout(timer);
    this.finish = undefined;
    this.requests += 1;
    if ("crash" in reply || reply.memory > MAX_MEMORY_BYTES || this.requests >= MAX_REQUESTS) {
      worker.terminate();
      this.worker = undefined;
    }
    if ("crash" in reply) throw new Stopped(reply.crash);
    return reply.answer;
  }

  private async start(): Promise<Worker> {
    const code = await this.code;
    const worker = new Worker(this.script);
    worker.addEventListener("message", ({ data }) => worker === this.worker && this.finish?.(data));
    worker.addEventListener("error", ({ message }) => worker === this.worker && this.interrupt(`the worker failed: ${message}`));
    worker.postMessage(code);
    this.requests = 0;
    return worker;
  }
}
