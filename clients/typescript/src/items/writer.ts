import type { RawBody } from "../http/body.js";

export interface Layout {
  /** Without one, numbers stay as written, as they may be tags or part of a record. */
  vectorField?: string | undefined;
  /** For a receiver that reads only a key, or several fields such as an edge's. */
  fields?: "one" | "several";
}

/** What there is to know of the receiver, to write items for it. */
export interface Reader {
  askLayout(): Promise<Layout>;
  /** Then a number may be an item, and not even strings can be written before asking. */
  mayTakeKeys?: boolean;
}

/** Gathers items in one body format. */
export interface Writer {
  /** Copies the item, unless the body would then have more bytes than that. */
  add(item: unknown, mostBytes: number): boolean;
  /** The same for many at once, which is far quicker. It also refuses all but the plainest. */
  addRun?(items: unknown[], mostBytes: number): boolean;
  body(): RawBody;
}

/** A quick format for one kind of item. It gives them back if another kind comes. */
export interface NarrowWriter extends Writer {
  /** Whether it can carry the item exactly. */
  takes(item: unknown): boolean;
  items(): Iterable<unknown>;
}
