// The top keys as bars, each with the range of its true count.

import { axisOf, labelledBar } from "./bars.js";
import { estimate, isExact, range } from "./bounds.js";
import { card, h, hint, show } from "./dom.js";
import { asJson, chance, inFull } from "./format.js";
import { Table } from "./table.js";

/** @typedef {NonNullable<Api.Sketch["top"]>[number]} Row */

/** @param {(count: number) => string} format @param {boolean} isByMagnitude */
export function topKeysCard(format, isByMagnitude) {
  /** @type {Table<Row>} */
  const table = new Table("keys", (row) => asJson(row.key));
  const note = hint();
  /** @param {Api.Sketch} sketch */
  const update = ({ top, others, exact, confidence }) => {
    const rows = top ?? [];
    table.update(columnsOf(rows, format), rows);
    const sure = `With ${chance(confidence ?? 0)} confidence,`;
    const beyond = `${isByMagnitude ? "further from 0" : "higher"} than ${exact ? inFull(others ?? 0) : format(others ?? 0)}`;
    const listed = rows.every(isExact)
      ? "These counts are exact."
      : `${sure} each true count is in its range.`;
    show(
      note,
      rows.length > 0 ? listed : "No key is listed.",
      Boolean(others) && ` ${exact ? "No" : `${sure} no`} other key's count is ${beyond}.`,
    );
  };
  return { element: card("Top keys", [table.filter], table.element, note), update };
}

/**
 * @param {Row[]} rows
 * @param {(count: number) => string} format
 * @returns {import("./table.js").Column<Row>[]}
 */
function columnsOf(rows, format) {
  const stretch = axisOf(rows.flatMap((row) => [row.lower, row.upper]));
  /** @param {Row} row */
  const keyWithBar = (row) =>
    labelledBar(
      row.key,
      stretch("length", 0, row.count),
      !isExact(row) && stretch("whisker", row.lower, row.upper),
    );
  return [
    { key: "key", title: "Key", className: "key", value: (row) => row.key, cell: keyWithBar },
    {
      key: "count",
      title: "Count",
      className: "figure",
      value: (row) => row.count,
      cell: (row) => estimate(row.count, row, format),
    },
    {
      key: "range",
      title: "Range",
      className: "figure",
      value: (row) => row.upper - row.lower,
      cell: (row) => h("span", { className: "muted" }, range(row, format)),
    },
  ];
}
