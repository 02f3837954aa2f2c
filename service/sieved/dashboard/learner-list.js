// All the learners, each with its status.

import { count } from "./format.js";
import { LEARNERS } from "./kinds.js";
import { createLearner } from "./learner-form.js";
import { listPage } from "./list-page.js";
import { errorOf, STATUSES, statusTag } from "./model-status.js";
import { figureColumn } from "./table.js";

/** @type {import("./list-page.js").Columns<Api.LearnerOutline>} */
const COLUMNS = [
  {
    key: "status",
    title: "Status",
    value: (row) => STATUSES[row.status].label,
    cell: (row) => statusTag(row.status),
  },
  figureColumn("Elements", (row) => row.spec.n, count, "figure roomy"),
  figureColumn("Queries", (row) => row.queries, count, "figure roomy"),
  { key: "error", title: "Error", className: "figure", value: (row) => row.error, cell: errorOf },
];

/** @param {import("./live.js").Live} live */
export function learnerList(live) {
  return listPage(LEARNERS, live, { columns: COLUMNS, create: createLearner });
}
