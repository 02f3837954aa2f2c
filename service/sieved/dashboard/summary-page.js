// One summary, live.

import { card, h, hint, show } from "./dom.js";
import { downloadButton } from "./downloads.js";
import { openExemplar } from "./exemplar-dialog.js";
import { exemplarsCard } from "./exemplars.js";
import { count, decimal } from "./format.js";
import { historyCards } from "./history.js";
import { matchCard } from "./match.js";
import { asLearned, describe, hasDistances } from "./objectives.js";
import { reducerPage } from "./reducer-page.js";
import { Seats } from "./seats.js";
import { StreamMap } from "./stream-map.js";
import { subscriptionsCard } from "./subscriptions.js";
import { modelCard } from "./summary-model.js";

const [FEW_DIMENSIONS, MOST_NUMBERS] = [8, 50_000];

/** @param {import("./kinds.js").Reducer} reducer @param {import("./live.js").Live} live */
export function summaryPage(reducer, live) {
  /** @type {Api.Summary | undefined} */
  let summary;
  const latest = () => summary;
  const seats = new Seats();
  const exemplars = exemplarsCard(reducer, seats);
  const match = matchCard(reducer, seats);
  const history = historyCards(reducer, () => (isFed(summary) ? summary : undefined), live);
  const side = h("div", { className: "stack" }, mapCard(reducer, latest, seats, live), ...history);
  const columns = h(
    "div",
    { className: "columns" },
    h(
      "div",
      { className: "stack" },
      exemplars.element,
      match.element,
      subscriptionsCard(reducer.kind, reducer.name, live),
    ),
    side,
  );
  const model = h("div", { hidden: true });

  const isNarrow = () => Boolean(summary && showsVectors(summary));
  /** @param {Api.Summary | undefined} view */
  const update = (view) => {
    const [wasFed, wasNarrow] = [isFed(summary), isNarrow()];
    summary = view;
    if (!summary) return;
    const learned = asLearned(summary.spec.objective);
    model.hidden = !learned;
    show(model, learned && modelCard(learned));
    columns.classList.toggle("unfed", !isFed(summary));
    for (const part of [exemplars, match]) part.update(summary);
    if (wasFed !== isFed(summary) || wasNarrow !== isNarrow()) live.changed();
  };
  return reducerPage(reducer, live, {
    content: h("div", { className: "stack" }, model, columns),
    update,
    describe: ({ spec }) => describe(spec),
    figures: ({ items, spec, value, window }) => ({
      ...(window && { "In the window": count(window.items) }),
      Kept: `${count(items.length)} of ${count(spec.k)}`,
      Value: decimal(value),
    }),
    downloads: [downloadButton("Exemplars as CSV", reducer, "?format=csv", "csv")],
    query: () => `?vectors=${isNarrow()}`,
  });
}

/** If they are short, or if the items have nothing else to show. @param {Api.Summary} summary */
function showsVectors({ fitted: { input, dimension }, spec, items }) {
  if (input?.type !== "vector" || !dimension) return false;
  const areBare = items.every(({ data }) => Object.keys(data).length <= 1);
  return dimension <= FEW_DIMENSIONS || (areBare && spec.k * dimension <= MOST_NUMBERS);
}

/** @param {Api.Summary | undefined} summary */
const isFed = (summary) => Boolean(summary && (summary.seen || summary.items.length));

/** @param {import("./kinds.js").Reducer} reducer @param {() => Api.Summary | undefined} latest @param {Seats} seats @param {import("./live.js").Live} live */
function mapCard(reducer, latest, seats, live) {
  const map = new StreamMap(live.signal, latest, (item) => openExemplar(reducer, item));
  const legend = hint();
  live.onChange(400, async () => {
    const summary = latest();
    if (!summary || !isFed(summary)) return;
    if (!hasDistances(summary)) {
      element.hidden = true;
      return;
    }
    const spots = await map.fetch(reducer);
    const layout = spots.is_exact
      ? "The axes are the vectors' two numbers."
      : "Like items lie together; long distances mean little.";
    show(legend, `Small dots are sampled items, and large ones exemplars. ${layout}`);
    element.hidden = spots.exemplars.length === 0;
    if (!element.hidden) await map.draw(spots, seats);
  });
  const element = card("Map", [], map.element, legend);
  return element;
}
