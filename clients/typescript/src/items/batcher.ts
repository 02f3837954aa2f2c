/** Fills the next batch while the last one is on its way, and never reads further ahead. */

import { InputError } from "../errors.js";
import { after, Gate, onAbort, yieldToEventLoop } from "../waiting.js";
import { Batch, type Limits } from "./batch.js";
import { close, type Source } from "./source.js";
import type { Layout, Reader } from "./writer.js";

const ROUNDED = "a Matrix is float32, which would round keys and nodes; send rows as arrays";
const BUSY_MS = 2; // between turns of the event loop, in which the last batch goes out

export class Batcher {
  readonly #layout: Layout = {};
  #batch: Batch;
  #isDue = new Gate();
  #isTaken = new Gate();
  #cancelTimer: (() => void) | undefined;
  #hasEnded = false;
  #failure: { error: unknown } | undefined;

  /** `limits` may change as it goes. A batch is due `maxWaitMs` after its first item came. */
  constructor(
    private readonly source: Source,
    private readonly reader: Reader,
    private readonly limits: Limits,
    private readonly maxWaitMs: number,
    private readonly signal?: AbortSignal,
  ) {
    this.#batch = new Batch(0, limits, this.#layout);
    this.#fill().then(
      () => this.#end(),
      (error: unknown) => {
        this.#failure = { error };
        this.stop();
      },
    );
  }

  /** Empty once the source has ended. A failure is thrown after the items that came before it. */
  async take(): Promise<Batch> {
    const stopListening = onAbort(this.signal, this.#isDue.open);
    if (!this.#hasEnded) await this.#isDue.opened;
    stopListening();
    this.signal?.throwIfAborted();
    const batch = this.#batch;
    if (this.#failure && !batch.count) throw this.#failure.error;
    this.#batch = new Batch(batch.start + batch.count, this.limits, this.#layout);
    this.#cancelTimer?.();
    this.#isDue = new Gate();
    this.#isTaken.open();
    return batch;
  }

  stop(): void {
    if (!this.#hasEnded) close(this.source);
    this.#end();
  }

  #end(): void {
    this.#hasEnded = true;
    this.#cancelTimer?.();
    this.#isDue.open();
    this.#isTaken.open();
  }

  async #fill(): Promise<void> {
    let hasAsked = false;
    let busySince = Date.now();
    while (!this.#hasEnded) {
      const next = this.source.next();
      const { done, value: item } = next instanceof Promise ? await next : next;
      if (done) return;
      if (!hasAsked && (typeof item !== "string" || this.reader.mayTakeKeys)) {
        Object.assign(this.#layout, await this.reader.askLayout());
        if (this.#layout.fields && this.source.isMatrix) throw new InputError(ROUNDED);
        hasAsked = true;
      }
      while (!this.#offer(item)) {
        this.#isTaken = new Gate();
        this.#isDue.open();
        await this.#isTaken.opened;
      }
      if (Math.abs(Date.now() - busySince) > BUSY_MS) {
        await yieldToEventLoop();
        busySince = Date.now();
      }
    }
  }

  /** False if the item must wait for the next batch. */
  #offer(item: unknown): boolean {
    if (this.#hasEnded) return true;
    const isFirst = !this.#batch.count;
    if (!this.#batch.add(item)) return false;
    this.source.drain?.((list, first) => this.#batch.addSome(list, first));
    if (isFirst) this.#cancelTimer = after(this.maxWaitMs, this.#isDue.open);
    return true;
  }
}
