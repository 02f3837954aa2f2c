// The candidates that one release picked, with their data.

import { card, h, hint, show } from "./dom.js";
import { downloadButton } from "./downloads.js";
import { count, counted } from "./format.js";
import { fieldsOf, vectorText } from "./items.js";
import { badge } from "./seats.js";
import { fieldColumn, MOST_COLUMNS, Table } from "./table.js";

/** @typedef {{item: Api.Release["items"][number], place: number, fields: Map<string, unknown>}} Row */

/** @param {import("./kinds.js").Reducer} reducer */
export function releaseItemsCard(reducer) {
  /** @type {Table<Row>} */
  const table = new Table("picks", (row) => row.place);
  const [note, download] = [hint(), h("footer")];
  const element = card("Picks", [note], table.element, download);

  /** @param {Api.Release | undefined} release */
  const update = (release) => {
    element.hidden = !release;
    if (!release) return;
    const { number, items } = release;
    const rows = items.map((item, at) => ({
      item,
      place: at + 1,
      fields: new Map(fieldsOf(item.data)),
    }));
    const names = [...new Set(rows.flatMap((row) => [...row.fields.keys()]))];
    table.update(columnsOf(rows, names.slice(0, MOST_COLUMNS)), rows);
    show(
      note,
      `Release ${count(number)} picked ${counted(rows.length, "candidate")}.`,
      names.length > MOST_COLUMNS && ` ${MOST_COLUMNS} of ${count(names.length)} fields are shown.`,
    );
    const label = `Release ${count(number)} as JSON`;
    show(download, downloadButton(label, reducer, `/releases/${number}`, `release-${number}.json`));
  };
  return { element, update };
}

/** @param {Row[]} rows @param {string[]} names @returns {import("./table.js").Column<Row>[]} */
function columnsOf(rows, names) {
  return [
    {
      key: "place",
      title: "#",
      className: "figure",
      value: (row) => row.place,
      cell: (row) => badge(row.place),
    },
    ...names.map((name) => fieldColumn(name, rows)),
    { key: "vector", title: "Vector", className: "datum", value: (row) => vectorText(row.item) },
  ];
}
