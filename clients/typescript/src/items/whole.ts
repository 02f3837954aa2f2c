import { InputError } from "../errors.js";
import { RawBody } from "../http/body.js";
import { Batcher } from "./batcher.js";
import { countOf, type SketchItems, sourceOf } from "./source.js";
import type { Layout, Reader } from "./writer.js";

/** Up to this many, asking where the vector is would cost more than it saves. */
const FEW_ITEMS = 100;
/** The server's own limits, so that an endless source ends in an error. */
const LIMITS = { items: 2_000_000, bytes: 128 * 2 ** 20 };

/** All the items in one body, for the calls that cannot be cut into batches. */
export async function wholeBody(
  items: SketchItems | RawBody,
  reader: Reader,
  signal?: AbortSignal,
): Promise<RawBody> {
  if (items instanceof RawBody) return items;
  const source = sourceOf(items, reader.mayTakeKeys);
  const areFew = (countOf(items) ?? Infinity) <= FEW_ITEMS;
  const plainJson: Layout = reader.mayTakeKeys ? { fields: "several" } : {};
  const isGuessed = areFew && !(reader.mayTakeKeys && source.isMatrix); // a matrix may be refused
  const guess = { ...reader, askLayout: () => Promise.resolve(plainJson) };
  const batcher = new Batcher(source, isGuessed ? guess : reader, LIMITS, Infinity, signal);
  try {
    const batch = await batcher.take();
    if ((await batcher.take()).count) {
      throw new InputError("the items do not fit in one request; upload() takes any number");
    }
    return batch.body();
  } finally {
    batcher.stop();
  }
}
