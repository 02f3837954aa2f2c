// One private summary, live. Nothing on it but a release depends on the records.

import { candidateMapCard } from "./candidate-map.js";
import { card, h, hint, show } from "./dom.js";
import { curlExample, dropHint } from "./first-items.js";
import { asJson, count, counted, privacyLoss } from "./format.js";
import { itemWith } from "./items.js";
import { budgetCard } from "./private-budget.js";
import { reducerPage } from "./reducer-page.js";
import { releaseFormCard } from "./release-form.js";
import { releaseItemsCard } from "./release-items.js";
import { releasesCard } from "./releases.js";
import { subscriptionsCard } from "./subscriptions.js";

/** @param {import("./kinds.js").Reducer} reducer @param {import("./live.js").Live} live */
export function privatePage(reducer, live) {
  /** @type {Api.PrivateSpec | undefined} */
  let spec;
  const [budget, records] = [budgetCard(), recordsCard(reducer)];
  const [picks, map] = [releaseItemsCard(reducer), candidateMapCard(live.signal)];
  const releases = releasesCard(reducer, live.signal, (chosen) => {
    picks.update(chosen);
    if (spec) map.update(spec, chosen);
  });
  const spending = releaseFormCard(reducer, (made) => {
    releases.choose(made);
    live.pause(false); // or the page would go on offering what was just spent
    live.changed();
  });
  const subscriptions = subscriptionsCard(reducer.kind, reducer.name, live);
  const content = h(
    "div",
    { className: "columns private" },
    h("div", { className: "stack" }, map.element, picks.element, releases.element),
    h(
      "div",
      { className: "stack" },
      budget.element,
      spending.element,
      records.element,
      subscriptions,
    ),
  );

  /** @param {Api.PrivateSummary | undefined} summary */
  const update = (summary) => {
    if (!summary) return;
    spec = summary.spec;
    for (const part of [budget, spending, releases, records]) part.update(summary);
  };
  return reducerPage(reducer, live, {
    content,
    update,
    describe: ({ spec: { k, candidates } }) =>
      `Picks up to ${count(k)} of ${counted(candidates.length, "public candidate")} for private records`,
    figures: ({ remaining, released, unit }) => ({
      "Epsilon left": privacyLoss(remaining.epsilon),
      Releases: count(released),
      Protects: `each ${unit}`,
    }),
  });
}

/** @param {import("./kinds.js").Reducer} reducer */
function recordsCard(reducer) {
  const example = h("div", { className: "writes" });
  const element = card(
    "Records",
    [],
    hint(
      "Neither the records nor their number can be read. Adding them spends nothing, and changes nothing on this page.",
    ),
    dropHint(reducer),
    example,
  );
  /** @param {Api.PrivateSummary} summary */
  const update = ({ spec }) => show(example, curlExample(reducer, asJson([exampleRecord(spec)])));
  return { element, update };
}

/** @param {Api.PrivateSpec} spec */
function exampleRecord({ candidates, input, person_field }) {
  const vector = candidates[0]?.vector ?? [];
  const numbers = input.fields?.map((name, at) => [name, vector[at]]) ?? [[input.field, vector]];
  return itemWith({
    ...Object.fromEntries(numbers),
    ...(person_field && { [person_field]: "ann" }),
  });
}
