// All the summaries, and their maps while they are few.

import { arrange, h } from "./dom.js";
import { decimal } from "./format.js";
import { Reducer, SUMMARIES } from "./kinds.js";
import { FLOW, listPage } from "./list-page.js";
import { asLearned, describe } from "./objectives.js";
import { Preview } from "./preview.js";
import { createSummary } from "./summary-form.js";
import { figureColumn } from "./table.js";

const MOST_PREVIEWS = 4;

/** @type {import("./list-page.js").Columns<Api.SummaryOutline>} */
const COLUMNS = [
  {
    key: "keeps",
    title: "Keeps",
    className: "secondary",
    value: (row) => describe(row.spec),
  },
  ...FLOW,
  figureColumn("Value", (row) => row.value, decimal),
];

/** @param {import("./live.js").Live} live */
export function summaryList(live) {
  return listPage(SUMMARIES, live, {
    columns: COLUMNS,
    create: createSummary,
    above: (latest) => previewsOf(() => (latest().length > MOST_PREVIEWS ? [] : latest()), live),
  });
}

/** @param {() => Api.SummaryOutline[]} chosen @param {import("./live.js").Live} live */
function previewsOf(chosen, live) {
  const element = h("div", { className: "previews" });
  /** @type {Map<string, Preview>} */
  let previews = new Map();
  live.onChange(300, async () => {
    // A learned objective does not choose by distance, so a map would say little.
    const rows = chosen().filter((row) => row.seen > 0 && !asLearned(row.spec.objective));
    const former = previews;
    previews = new Map(
      rows.map(({ name }) => [
        name,
        former.get(name) ?? new Preview(new Reducer(SUMMARIES, name), live.signal),
      ]),
    );
    for (const [name, preview] of former) if (!previews.has(name)) preview.end();
    arrange(
      element,
      [...previews.values()].map((each) => each.element),
    );
    await Promise.all(rows.map((row) => previews.get(row.name)?.update(row)));
  });
  return element;
}
