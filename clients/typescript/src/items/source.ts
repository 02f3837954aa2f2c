/** What can be given as items, and one way to read all of it. */

import { InputError } from "../errors.js";
import { isBytes, RawBody } from "../http/body.js";
import { isTypedArray } from "../json.js";
import type { Label } from "../types.js";
import { Matrix } from "./matrix.js";

/** A text, a vector (a list of numbers or a typed array), a list of tags, or any object. */
export type Item = string | object;

/** `& object` keeps out a string, which is an iterable of its characters. */
export type Items<Each = Item> =
  (Iterable<Each> & object) | AsyncIterable<Each> | ReadableStream<Each>;

/** Also bare keys, of which null is a missing one. */
export type SketchItems = Items<Item | Label | null>;

/** Items that are all at hand, so that many can be copied in one go. */
export type List = Matrix | readonly unknown[];

type Step = { done?: boolean | undefined; value?: unknown };

export interface Source {
  /** No promise for an iterable that is at hand, as one for each item would be slow. */
  next(): Step | Promise<Step>;
  return?(): unknown;
  /** For a list: `copy` takes items from `first` on, and those that it took are passed over. */
  drain?(copy: (list: List, first: number) => number): void;
  isMatrix?: boolean;
}

/** Call it before any `await`: readline drops the lines that come before it has a reader. */
export function sourceOf(items: unknown, mayBeKeys = false): Source {
  if (items instanceof Matrix) return { ...listed(items, (at) => items.row(at)), isMatrix: true };
  const given = Object(items) as Record<PropertyKey, unknown>;
  const areKeys = mayBeKeys && isTypedArray(items) && !(items instanceof Uint8Array);
  if (
    (isBytes(items) && !areKeys) ||
    items instanceof RawBody ||
    given["readableObjectMode"] === false
  ) {
    throw new InputError(NOT_ITEMS);
  }
  if (typeof items !== "string") {
    if (typeof given["getReader"] === "function") {
      const reader = (items as ReadableStream).getReader(); // Safari cannot iterate a stream
      return { next: () => reader.read(), return: () => reader.cancel() };
    }
    if (Symbol.asyncIterator in given) {
      return promising((items as AsyncIterable<unknown>)[Symbol.asyncIterator]());
    }
    const isOneVector = !mayBeKeys && Array.isArray(items) && typeof items[0] === "number";
    if (Symbol.iterator in given && !isOneVector) {
      if (Array.isArray(items)) return listed(items, (at): unknown => items[at]);
      return (items as Iterable<unknown>)[Symbol.iterator]();
    }
  }
  throw new InputError("items come in a list, an iterable or a stream; send one as [item]");
}

function listed(list: List, itemAt: (index: number) => unknown): Source {
  let at = 0;
  return {
    next: () => (at < list.length ? { value: itemAt(at++) } : { done: true }),
    drain: (copy) => (at += copy(list, at)),
  };
}

/** An iterator may give another library's promises, or none. */
function promising(iterator: AsyncIterator<unknown>): Source {
  return { next: () => Promise.resolve(iterator.next()), return: () => iterator.return?.() };
}

/** It is not awaited, as a generator that is waiting for something closes only after that. */
export function close(source: Source): void {
  new Promise((resolve) => resolve(source.return?.())).catch(() => undefined);
}

export function countOf(items: SketchItems): number | undefined {
  const { length, size } = items as { length?: unknown; size?: unknown };
  const count = length ?? size;
  return typeof count === "number" ? count : undefined;
}

export const NOT_ITEMS =
  "bytes and flat arrays are not items: send a file with uploadFile(content), " +
  "lines through readline, and numbers as new Matrix(numbers, dimension) or Float32Array rows";
