import { InputError } from "../errors.js";
import type { RawBody } from "../http/body.js";
import type { Call, CallOptions } from "../http/transport.js";
import type { SketchItems } from "../items/source.js";
import type { Layout } from "../items/writer.js";
import type * as api from "../types.js";
import { layoutOf } from "./fed.js";
import { Mergeable } from "./mergeable.js";

export interface SketchQuery extends Omit<
  api.SketchQueryFields,
  "keys" | "items" | "cut" | "cuts"
> {
  /** heavy_hitters: those to count, in any form that `ingest` takes. */
  keys?: SketchItems | RawBody | undefined;
  /** neighbors: those to find neighbours of, likewise. */
  items?: SketchItems | RawBody | undefined;
  /** graph: the nodes on one side. */
  cut?: Side | undefined;
  cuts?: readonly Side[] | undefined;
}

type Side = readonly api.Label[] | ReadonlySet<api.Label>;

const OPERATIONS = {
  create: "create_sketch",
  read: "read_sketch",
  delete: "delete_sketch",
  ingest: "sketch_ingest",
  watch: "watch_sketch",
  ingestFile: "sketch_ingest_file",
  erase: "sketch_erase",
  reset: "sketch_reset",
  exportSnapshot: "sketch_export_snapshot",
  importSnapshot: "sketch_import_snapshot",
  merge: "sketch_merge",
} as const;

interface Shapes {
  spec: api.SketchSpec;
  items: SketchItems;
  outline: api.SketchOutline;
}

export class SketchHandle extends Mergeable<typeof OPERATIONS, Shapes> {
  protected readonly operations = OPERATIONS;
  protected override readonly mayTakeKeys = true;

  /** Asks for counts of keys, neighbours of items or weights of cuts. Nothing is ingested. */
  async query(question: SketchQuery = {}, options?: CallOptions): Promise<api.SketchAnswer> {
    // Spreading a bare list would send its indices as fields.
    if (Symbol.iterator in Object(question)) throw new InputError("ask as { keys } or { items }");
    const { keys, items, ...fields } = question;
    if (keys && items) throw new InputError("give `keys` or `items`, and not both");
    const asked = keys ?? items;
    // Beside a body of items the other fields go in the query, which OpenAPI does not list.
    const call = asked
      ? { body: await this.bodyOf(asked, options), query: fields }
      : { json: fields };
    return this.call(
      "query_sketch",
      { ...call, isRepeatable: true } as Call<"query_sketch">,
      options,
    );
  }

  /** Of a graph: few edges, whose cuts and spectrum are nearly those of the stream's. */
  async sparsifier(options?: CallOptions): Promise<api.Edge[]> {
    return (await this.call("read_sparsifier", {}, options)).edges;
  }

  protected async layout(options?: CallOptions): Promise<Layout> {
    const { spec, fitted } = await this.view({ query: { brief: true } }, options);
    if (spec.type === "neighbors")
      return layoutOf(fitted?.["input"] as Parameters<typeof layoutOf>[0]);
    return { fields: "weight_field" in spec && spec.weight_field ? "several" : "one" };
  }
}
