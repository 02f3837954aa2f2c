/** The items of one request, in the quickest format that holds them all. */

import { InputError } from "../errors.js";
import type { RawBody } from "../http/body.js";
import { Matrix } from "./matrix.js";
import { NpyWriter } from "./npy.js";
import { type List, NOT_ITEMS } from "./source.js";
import { JsonWriter, LinesWriter } from "./texts.js";
import { isVector } from "./vectors.js";
import type { Layout, NarrowWriter, Writer } from "./writer.js";

export interface Limits {
  items: number;
  bytes: number;
}

// A run is also no longer than the batch so far, which bounds the waste if it does not fit.
const LONGEST_RUN = 512;

export class Batch {
  count = 0;
  #narrow: NarrowWriter | undefined;
  #json: JsonWriter;
  #nextRun = 0; // the count up to which items go one by one

  /** `start` is the index of its first item in the whole input. */
  constructor(
    readonly start: number,
    private readonly limits: Limits,
    private readonly layout: Layout,
  ) {
    this.#json = new JsonWriter(layout);
  }

  /** Copies the item, or says that it has no room, which an empty batch never does. */
  add(item: unknown): boolean {
    if (this.count >= this.limits.items) return false;
    if (!this.count) this.#narrow = this.#writerFor(item);
    try {
      // What a stream of bytes yields would otherwise pass for vectors.
      if (item instanceof Uint8Array) throw new TypeError(NOT_ITEMS);
      const mostBytes = this.count ? this.limits.bytes : Infinity;
      const isAdded = this.#writerThatTakes(item)?.add(item, mostBytes) ?? false;
      if (isAdded) this.count++;
      return isAdded;
    } catch (cause) {
      const index = this.start + this.count;
      throw new InputError(`item ${index}: ${(cause as Error).message}`, { item: index, cause });
    }
  }

  /** Copies in one go some items from `first` on, if they are plain, and says how many. */
  addSome(list: List, first: number): number {
    const most = Math.min(this.limits.items - this.count, list.length - first);
    const added =
      list instanceof Matrix ? this.#addRows(list, first, most) : this.#addRun(list, first, most);
    this.count += added;
    return added;
  }

  #addRows({ numbers, dimension }: Matrix, first: number, most: number): number {
    const npy = this.#narrow;
    if (!(npy instanceof NpyWriter)) return 0;
    const rows = Math.max(0, Math.min(most, npy.roomWithin(this.limits.bytes)));
    npy.append(numbers.subarray(first * dimension, (first + rows) * dimension));
    return rows;
  }

  #addRun(items: readonly unknown[], first: number, most: number): number {
    if (most < 1 || this.count < this.#nextRun) return 0;
    const run = items.slice(first, first + Math.min(most, this.count, LONGEST_RUN));
    if ((this.#narrow ?? this.#json).addRun?.(run, this.limits.bytes)) return run.length;
    this.#nextRun = this.count + run.length; // so that no item is tried in two runs
    return 0;
  }

  body(): RawBody {
    return (this.#narrow ?? this.#json).body();
  }

  #writerFor(first: unknown): NarrowWriter | undefined {
    // A graph would take each line for an edge.
    if (typeof first === "string" && this.layout.fields !== "several") return new LinesWriter();
    const isBareVector = this.layout.vectorField !== undefined && isVector(first);
    return isBareVector ? new NpyWriter(first.length) : undefined;
  }

  /** For an item of another kind, those so far become JSON, unless they would then not fit. */
  #writerThatTakes(item: unknown): Writer | undefined {
    if (!this.#narrow) return this.#json;
    if (this.#narrow.takes(item)) return this.#narrow;
    const json = new JsonWriter(this.layout);
    for (const each of this.#narrow.items())
      if (!json.add(each, this.limits.bytes)) return undefined;
    this.#narrow = undefined;
    return (this.#json = json);
  }
}
