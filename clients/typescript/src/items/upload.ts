/** Sends any number of items in order, a batch at a time, each counted once. */

import { InputError, reworded, SievedError } from "../errors.js";
import type { RawBody } from "../http/body.js";
import { isPassing } from "../http/retries.js";
import type { CallOptions } from "../http/transport.js";
import type { Ingested, Skipped } from "../types.js";
import type { Batch } from "./batch.js";
import { Batcher } from "./batcher.js";
import { countOf, type SketchItems, sourceOf } from "./source.js";
import type { Reader } from "./writer.js";

export type WindowCount = "late" | "early";
export type Counts = Pick<Ingested, "ingested" | "skipped" | "errors" | WindowCount>;

/** The last reply, with its counts added up over all the batches. */
export type Totals<Reply = Ingested> = Omit<Reply, keyof Counts> &
  Record<keyof Reply & WindowCount, number> & {
    ingested: number;
    skipped: number;
    /** Of the first 100 that were skipped. `item` counts from the start of the input. */
    errors: Skipped[];
    /** How many items the input has, if it says. */
    total: number | undefined;
  };

export interface UploadOptions<Reply = Ingested> extends CallOptions {
  /** "skip" takes the good items and reports the others. Default: "fail". */
  onError?: "fail" | "skip" | undefined;
  /** Hears of each batch once it is committed. */
  onProgress?: ((totals: Totals<Reply>) => unknown) | undefined;
  /** The most items in a request. Default: 100,000. */
  batchItems?: number | undefined;
  /** The most bytes in a request, unless one item has more. Default: 4 MiB. */
  batchBytes?: number | undefined;
  /** How long an item of a slow source waits for others to join it. Default: 500. */
  maxWaitMs?: number | undefined;
}

export interface Receiver<Reply> extends Reader {
  /** It must retry under one idempotency key. */
  send(body: RawBody): Promise<Reply>;
  counts: readonly WindowCount[];
}

const ERRORS_KEPT = 100;
const SKIPS_IN_A_REQUEST = 10_000; // past this the server refuses the whole body
// A model takes 200 texts a second and vectors go by the million, so batches grow from small.
const FIRST_BATCH_ITEMS = 1000;
const AIMED_REQUEST_MS = 2000;

export async function upload<Reply extends Counts>(
  items: SketchItems,
  receiver: Receiver<Reply>,
  options: UploadOptions<Reply>,
): Promise<Totals<Reply>> {
  const { batchItems = 100_000, batchBytes = 4 * 2 ** 20, maxWaitMs = 500, signal } = options;
  if (!(batchItems >= 1 && batchBytes >= 1 && maxWaitMs >= 0)) {
    throw new InputError("batchItems and batchBytes are 1 or more, and maxWaitMs 0 or more");
  }
  const mostItems =
    options.onError === "skip" ? Math.min(batchItems, SKIPS_IN_A_REQUEST) : batchItems;
  const limits = { items: Math.min(FIRST_BATCH_ITEMS, mostItems), bytes: batchBytes };
  const source = sourceOf(items, receiver.mayTakeKeys);
  const batcher = new Batcher(source, receiver, limits, maxWaitMs, signal);
  let totals: Totals<Reply> | undefined;
  let committed = 0;
  try {
    for (;;) {
      const batch = await batcher.take().catch((error: unknown) => {
        throw placed(error, committed);
      });
      if (totals && !batch.count) return totals; // an empty input is sent, to learn `seen`
      const began = performance.now();
      const reply = await receiver.send(batch.body()).catch((error: unknown) => {
        throw placed(error, committed, batch);
      });
      const affordable = (batch.count * AIMED_REQUEST_MS) / (performance.now() - began);
      limits.items = Math.ceil(Math.min(affordable + 1, 8 * limits.items, mostItems));
      totals = added(totals, reply, receiver.counts, batch.start, countOf(items));
      committed += batch.count;
      await options.onProgress?.(totals);
    }
  } finally {
    batcher.stop();
  }
}

function added<Reply extends Counts>(
  before: Totals<Reply> | undefined,
  reply: Reply,
  counts: readonly WindowCount[],
  start: number,
  total: number | undefined,
): Totals<Reply> {
  const sum = (name: Exclude<keyof Counts, "errors">) =>
    ((before as Counts | undefined)?.[name] ?? 0) + (reply[name] ?? 0);
  const errors = (reply.errors ?? []).map((error) => ({ ...error, item: start + error.item }));
  return {
    ...reply,
    ingested: sum("ingested"),
    skipped: sum("skipped"),
    errors: [...(before?.errors ?? []), ...errors].slice(0, ERRORS_KEPT),
    ...(Object.fromEntries(counts.map((name) => [name, sum(name)])) as Record<WindowCount, number>),
    total,
  };
}

/** The error as it bears on the whole input. The source's own errors and aborts stay as they are. */
function placed(error: unknown, committed: number, sent?: Batch): unknown {
  if (!(error instanceof SievedError)) return error;
  const item = error.item === undefined ? undefined : error.item + (sent?.start ?? 0);
  const cause = error.message.replace(/^item \d+/, `item ${String(item)}`);
  const doubt = sent && isPassing(error) ? `, and the next ${sent.count} may be` : "";
  return reworded(error, `${cause} (${committed} items were committed${doubt})`, {
    item,
    committed,
  });
}
