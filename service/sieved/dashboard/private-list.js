// All the private summaries, each with what is left of its budget.

import { privacyLoss } from "./format.js";
import { PRIVATE_SUMMARIES } from "./kinds.js";
import { listPage } from "./list-page.js";
import { createPrivateSummary } from "./private-form.js";
import { figureColumn } from "./table.js";

/** @type {import("./list-page.js").Columns<Api.PrivateSummaryOutline>} */
const COLUMNS = [
  { key: "unit", title: "Protects", value: (row) => `each ${row.unit}` },
  {
    key: "left",
    title: "Epsilon left",
    className: "figure headline",
    value: (row) => row.remaining.epsilon,
    cell: (row) => `${privacyLoss(row.remaining.epsilon)} of ${privacyLoss(row.budget.epsilon)}`,
  },
  figureColumn("Releases", (row) => row.released),
];

/** @param {import("./live.js").Live} live */
export function privateList(live) {
  return listPage(PRIVATE_SUMMARIES, live, { columns: COLUMNS, create: createPrivateSummary });
}
