// All the reducers of one kind, with live counts.

import { readAll } from "./api.js";
import { button, card, emptyState, h, hint, show } from "./dom.js";
import { acceptDrops } from "./dropping.js";
import { count, rate } from "./format.js";
import { Reducer } from "./kinds.js";
import { Rate } from "./rate.js";
import { subscriptionsCard } from "./subscriptions.js";
import { figureColumn, Table } from "./table.js";

/** @typedef {{name: string, seen?: number}} Outline */
/** @typedef {{reducer: Reducer, meter: Rate, rate: number | null}} Metered */
/** @template Row @typedef {import("./table.js").Column<Row>} Column */
/** @template Own @typedef {Column<Own & Metered>[]} Columns */

/** @type {Column<Outline & Metered>} */
const NAME = {
  key: "name",
  title: "Name",
  className: "name",
  value: (row) => row.name,
  cell: (row) => h("a", { href: row.reducer.link }, row.name),
};
/** For a kind that tells how much it has seen. @type {Columns<{seen: number}>} */
export const FLOW = [
  figureColumn("Items seen", (row) => row.seen),
  {
    key: "rate",
    title: "Rate",
    className: "figure",
    value: (row) => row.rate,
    cell: (row) => h("span", { className: row.rate ? "flowing" : "muted" }, rate(row.rate)),
  },
];

/**
 * @template {Outline} Own
 * @param {import("./kinds.js").Kind} kind
 * @param {import("./live.js").Live} live
 * @param {object} parts
 * @param {Columns<Own>} parts.columns after the name
 * @param {(dropped?: File[]) => void} parts.create
 * @param {(latest: () => Own[]) => HTMLElement} [parts.above]
 */
export function listPage(kind, live, { columns, create, above }) {
  /** @type {Table<Own & Metered>} */
  const table = new Table(
    kind.title.toLowerCase(),
    (row) => row.name,
    (row) => (location.hash = row.reducer.link),
  );
  const total = hint();
  const listing = card(`All ${kind.title.toLowerCase()}`, [total, table.filter], table.element);
  const welcome = h("div", { className: "card" }, firstSteps(kind, create));
  listing.hidden = welcome.hidden = true;

  /** @type {Map<string, Own & Metered>} */
  let rows = new Map();
  void live.every(400, async () => {
    /** @type {Own[]} */
    const outlines = await readAll(kind.collection, live.signal);
    rows = new Map(
      outlines.map((outline) => {
        const { name, seen } = outline;
        const [reducer, meter] = [new Reducer(kind, name), rows.get(name)?.meter ?? new Rate()];
        const rate = seen === undefined ? null : meter.note(seen);
        return [name, { ...outline, reducer, meter, rate }];
      }),
    );
    table.update([NAME, ...columns], [...rows.values()]);
    show(total, count(rows.size));
    [listing.hidden, welcome.hidden] = [rows.size === 0, rows.size > 0];
    live.changed();
  });

  if (kind.intake)
    acceptDrops(`Drop a file to ${kind.intake.verb.toLowerCase()} it`, create, live.signal);
  const add = button(`New ${kind.noun}`, () => create(), "primary writes");
  return h(
    "div",
    { className: "stack" },
    h("header", { className: "page-head" }, h("h1", {}, kind.title), add),
    above?.(() => [...rows.values()]),
    listing,
    welcome,
    kind.intake && subscriptionsCard(kind, null, live),
  );
}

/** @param {import("./kinds.js").Kind} kind @param {() => void} create */
function firstSteps({ title, noun, purpose, intake }, create) {
  return emptyState(
    `No ${title.toLowerCase()} yet`,
    hint(purpose),
    intake &&
      h(
        "p",
        { className: "hint writes" },
        `Drop a file on this page (${intake.files}), or start with an empty one.`,
      ),
    button(`Create a ${noun}`, () => create(), "writes"),
  );
}
