// Keeping a page up to date, at a pace that the server and the browser can bear.

import { Problem, send, sentence } from "./api.js";
import { notify } from "./notices.js";

const RETRY_MS = 1000;
const OVER_QUOTA_MS = 4000; // producers share the tenant's quota, and need it more
const STREAMS = 3;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {EventTarget} target @param {string} type @param {AbortSignal} signal */
function next(target, type, signal) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true, signal }));
}

/** The jobs that keep one page fresh. They rest while it is hidden or paused, and end with it. */
export class Live extends EventTarget {
  #changes = 0;
  #isPaused = false;

  /** @param {AbortSignal} signal @param {() => void} onRefusedKey */
  constructor(signal, onRefusedKey) {
    super();
    this.signal = signal;
    this.onRefusedKey = onRefusedKey;
    document.addEventListener("visibilitychange", () => this.dispatchEvent(new Event("wake")), {
      signal,
    });
  }

  get isPaused() {
    return this.#isPaused;
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.#isPaused = isPaused;
    this.dispatchEvent(new Event("wake"));
  }

  changed() {
    this.#changes += 1;
    this.dispatchEvent(new Event("wake"));
  }

  /**
   * Repeats a job, resting at least as long as it took.
   * @param {number} restMs
   * @param {() => unknown} job
   * @param {() => boolean} isDue
   */
  async every(restMs, job, isDue = () => true) {
    this.signal.addEventListener("abort", () => notify(job, null));
    for (let failed = false; !this.signal.aborted;) {
      while (document.hidden || this.#isPaused || !(failed || isDue()))
        await next(this, "wake", this.signal);
      const started = performance.now();
      failed = !(await this.#attempt(job));
      await sleep(failed ? RETRY_MS : Math.max(restMs, performance.now() - started));
    }
  }

  /** Runs a job now, and after each change. @param {number} restMs @param {() => unknown} job */
  onChange(restMs, job) {
    let done = -1;
    const run = () => {
      done = this.#changes;
      return job();
    };
    void this.every(restMs, run, () => done !== this.#changes);
  }

  /** Takes each server-sent event for a change. @param {string} path */
  async follow(path) {
    while (!this.signal.aborted) {
      while (document.hidden) await next(this, "wake", this.signal);
      // A browser has only six connections to a server. So a few tabs listen, and the rest ask.
      const slot = `sieved events ${Math.floor(STREAMS * Math.random())}`;
      if (!navigator.locks) await this.#listen(path);
      else
        await navigator.locks.request(
          slot,
          { ifAvailable: true },
          (lock) => lock && this.#listen(path),
        );
      this.changed();
      await sleep(RETRY_MS / 2);
    }
  }

  /** Until the stream ends or the tab is hidden. @param {string} path */
  async #listen(path) {
    const hidden = new AbortController();
    const signal = AbortSignal.any([this.signal, hidden.signal]);
    document.addEventListener("visibilitychange", () => hidden.abort(), { signal });
    const events = new WritableStream({ write: () => this.changed() });
    // If the stream fails, the jobs that it wakes will find out why.
    await send(path, { signal })
      .then((reply) => reply.body?.pipeTo(events))
      .catch(() => {});
    hidden.abort();
  }

  /** @param {() => unknown} job */
  async #attempt(job) {
    try {
      await job();
      notify(job, null);
      return true;
    } catch (error) {
      if (this.signal.aborted) return false;
      const status = error instanceof Problem ? error.status : undefined;
      if (status === 401) this.onRefusedKey();
      else if (status !== 404) notify(job, `${sentence(error)} Trying again…`, "bad");
      if (status === 429) await sleep(OVER_QUOTA_MS);
      return false;
    }
  }
}
