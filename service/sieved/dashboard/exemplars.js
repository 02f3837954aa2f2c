// The items that a summary keeps.

import { card, emptyState, h, hint, show } from "./dom.js";
import { openExemplar } from "./exemplar-dialog.js";
import { firstItems } from "./first-items.js";
import { asJson, count, counted, decimal, percent } from "./format.js";
import { itemWith, readable, vectorText } from "./items.js";
import { asLearned, hasDistances, ranked } from "./objectives.js";
import { badge } from "./seats.js";
import { fieldColumn, MOST_COLUMNS, Table } from "./table.js";

/** @typedef {{item: Api.Exemplar, seat: number, fields: Map<string, unknown>}} Row */
/** @typedef {import("./table.js").Column<Row>} Column */

/** @param {import("./kinds.js").Reducer} reducer @param {import("./seats.js").Seats} seats */
export function exemplarsCard(reducer, seats) {
  let showsShares = true;
  /** @type {Table<Row>} */
  const table = new Table(
    "exemplars",
    (row) => row.seat,
    (row) => openExemplar(reducer, row.item, showsShares),
  );
  const [note, waiting] = [hint(), h("div")];
  const lapsed = emptyState(
    "Nothing is kept at the moment",
    hint("The items have left the window or were erased. New ones will show here."),
  );

  const element = card("Exemplars", [table.filter], table.element, waiting, note);
  /** @param {Api.Summary} summary */
  const update = (summary) => {
    showsShares = hasDistances(summary);
    const items = ranked(summary);
    const numbers = seats.assign(items);
    const rows = items.map((item, at) => ({
      item,
      seat: numbers[at] ?? 0,
      fields: readable(item.data, summary),
    }));
    const names = fieldNames(rows, summary);
    const columns = columnsOf(rows, names.slice(0, MOST_COLUMNS), summary);
    table.update(
      columns.filter(({ key }) => key !== "share" || showsShares),
      rows,
    );
    element.classList.toggle("wide", names.length > 5);
    show(
      waiting,
      rows.length === 0 && (summary.seen ? lapsed : firstItems(reducer, exampleItem(summary))),
    );
    const cut =
      names.length > MOST_COLUMNS &&
      `${MOST_COLUMNS} of ${count(names.length)} fields are shown; open a row for all. `;
    const known =
      summary.known > 0 &&
      ` What is nearest to the ${counted(summary.known, "known item")} is in no share.`;
    show(note, cut, rows.length > 0 && comparedBy(summary), known);
  };
  return { element, update };
}

/** @param {Api.Summary} summary */
function exampleItem({ spec }) {
  const learned = asLearned(spec.objective);
  return learned
    ? asJson(itemWith({ [learned.field]: "the name of an element" }))
    : '{"text": "disk 3 is full"}';
}

/** In the order in which they were sent, but the text first. @param {Row[]} rows @param {Api.Summary} summary */
function fieldNames(rows, { fitted: { input } }) {
  const names = new Set(input?.type === "text" ? [input.field] : []);
  for (const { fields } of rows.toSorted(
    (a, b) => (a.item.position ?? 0) - (b.item.position ?? 0),
  )) {
    for (const name of fields.keys()) names.add(name);
  }
  return [...names];
}

/** @param {Row[]} rows @param {string[]} names @param {Api.Summary} summary @returns {Column[]} */
function columnsOf(rows, names, { fitted: { input } }) {
  const largest = Math.max(...rows.map((row) => row.item.share ?? 0));
  /** @type {Column[]} */
  const fields = names.map((name) => {
    const isProse = input?.type === "text" && name === input.field;
    return { ...fieldColumn(name, rows), ...(isProse && { className: "prose" }) };
  });
  if (rows.some((row) => row.item.vector)) {
    fields.push({
      key: "vector",
      title: "Vector",
      className: "datum",
      value: ({ item }) => vectorText(item),
    });
  }
  return [
    {
      key: "seat",
      title: "#",
      help: "Its number on the map",
      className: "figure",
      value: (row) => row.seat,
      cell: opener,
    },
    {
      key: "share",
      title: "Share",
      help: "The part of the stream that is nearest to it",
      className: "figure",
      value: ({ item }) => item.share,
      cell: ({ item }) =>
        h(
          "span",
          { className: "share" },
          percent(item.share),
          h("meter", { value: (item.share ?? 0) / (largest || 1), ariaHidden: "true" }),
        ),
    },
    {
      key: "gain",
      title: "Gain",
      help: "Its part of the summary's value",
      className: "figure",
      value: ({ item }) => item.gain,
      cell: ({ item }) => decimal(item.gain),
    },
    ...fields,
    {
      key: "position",
      title: "Position",
      help: "Counts arrivals from 0",
      className: "figure",
      value: ({ item }) => item.position,
      cell: ({ item }) => (item.position === null ? "–" : count(item.position)),
    },
  ];
}

/** @param {Row} row */
function opener({ item, seat }) {
  const element = badge(seat, "button");
  element.classList.toggle("pinned", item.pinned);
  return Object.assign(element, {
    title: item.pinned ? "Pinned" : "",
    ariaLabel: `Open exemplar ${seat}${item.pinned ? ", pinned" : ""}`,
  });
}

/** @param {Api.Summary} summary */
function comparedBy({ spec, fitted: { input, fields, ignored, dimension } }) {
  const learned = asLearned(spec.objective);
  if (learned) return `Each item's ${learned.field} names an element of the model.`;
  /** @param {{name: string}[]} all */
  const listed = (all) =>
    all
      .slice(0, 12)
      .map((each) => each.name)
      .join(", ") + (all.length > 12 ? ` and ${count(all.length - 12)} more` : "");
  if (input?.type === "record") {
    return `Compared by ${listed(fields ?? []) || "no field"}.${ignored?.length ? ` Left out: ${listed(ignored)}.` : ""}`;
  }
  if (input?.type === "text") {
    return input.encoder.type === "model"
      ? `Compared by meaning, with ${input.encoder.name}.`
      : "Compared by their words, less numbers and ids.";
  }
  return input?.type === "vector"
    ? `Compared as vectors of dimension ${dimension}.`
    : `Compared by ${input?.field}.`;
}
