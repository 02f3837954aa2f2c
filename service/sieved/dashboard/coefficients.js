// A model's largest coefficients as signed bars, with what each says of its elements.

import { read } from "./api.js";
import { axisOf, labelledBar } from "./bars.js";
import { card, hint, show } from "./dom.js";
import { amount, asJson, count } from "./format.js";
import { form } from "./forms.js";
import { Table } from "./table.js";

/** @typedef {Api.Learner["top"][number]} Row */

const MOST_SHOWN = 1000;
const RELATIONS =
  "Substitutes are worth less together than apart, and complements more. A coefficient that is alone belongs to one element.";
const SIGNS = {
  3: "A set gains a coefficient once it has all of its elements.",
  4: "A set loses a coefficient once it has any of its elements, so a negative one adds value.",
};

/** @param {import("./kinds.js").Reducer} reducer */
export function coefficientsCard({ path }) {
  /** @type {Table<Row>} */
  const table = new Table("coefficients", (row) => asJson(row.elements));
  const note = hint();
  /** @param {Row[]} rows */
  const draw = (rows) => table.update(columnsOf(rows), rows);
  const showMore = async () => {
    draw((await read(`${path}/coefficients?limit=${MOST_SHOWN}`)).top);
    more.hidden = true;
  };
  const more = form(`Show up to ${count(MOST_SHOWN)}`, showMore, []);
  const element = card("Top coefficients", [table.filter], note, table.element, more);

  let drawn = "";
  /** @param {Api.Learner} learner */
  const update = ({ stage, top, basis, coefficients }) => {
    element.hidden = stage !== "done";
    const latest = asJson([top, basis, coefficients]);
    if (latest === drawn) return; // or the longer list would fold again
    drawn = latest;
    draw(top);
    more.hidden = coefficients <= top.length + 1; // the constant is counted, and never listed
    show(
      note,
      top.length > 0 ? `${SIGNS[basis]} ${RELATIONS}` : "The model gives every set the same value.",
    );
  };
  return { element, update };
}

/** @param {Row[]} rows @returns {import("./table.js").Column<Row>[]} */
function columnsOf(rows) {
  const stretch = axisOf(rows.map((row) => row.coefficient));
  /** @param {Row} row */
  const names = (row) => row.elements.join(", ");
  /** @param {Row} row */
  const namesWithBar = (row) =>
    labelledBar(
      names(row),
      stretch(row.coefficient > 0 ? "length positive" : "length", 0, row.coefficient),
      stretch("zero", 0, 0),
    );
  return [
    { key: "elements", title: "Elements", className: "key", value: names, cell: namesWithBar },
    {
      key: "coefficient",
      title: "Coefficient",
      className: "figure",
      value: (row) => row.coefficient,
      cell: ({ coefficient }) => `${coefficient > 0 ? "+" : ""}${amount(coefficient)}`,
    },
    { key: "relation", title: "Relation", className: "relation", value: (row) => row.relation },
  ];
}
