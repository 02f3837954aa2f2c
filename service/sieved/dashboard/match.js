// Trying items against a summary, without adding them.

import { read, write } from "./api.js";
import { button, h } from "./dom.js";
import { asJson, decimal } from "./format.js";
import { caption, readable } from "./items.js";
import { hasDistances } from "./objectives.js";
import { howToTypeItems, itemsIn, MOST_SHOWN, questionCard } from "./question.js";
import { badge, keyOf } from "./seats.js";

const WORDS = {
  title: "Match",
  verb: "Match",
  label: "Items to try",
  help: "Finds each one's nearest exemplar, and how novel it is. Nothing is added.",
};

/** @param {import("./kinds.js").Reducer} reducer @param {import("./seats.js").Seats} seats */
export function matchCard({ path }, seats) {
  /** @type {Api.Summary} */
  let summary;
  const isText = () => summary.fitted.input?.type === "text";

  /** @param {string} typed */
  const answer = async (typed) => {
    const tried = itemsIn(typed, isText());
    /** @type {Api.Matches} */
    const { matches } = await write("POST", `${path}/match`, `[${tried.map((each) => each.json)}]`);
    return matches
      .slice(0, MOST_SHOWN)
      .map((match, at) => resultLine(tried[at]?.typed, match, summary, seats.of(match)));
  };
  const example = button("Fill in an example", async () => {
    box.value = await exampleOf(path, summary);
  });
  const { element, box, clear } = questionCard(WORDS, answer, example);

  /** @param {Api.Summary} latest */
  const update = (latest) => {
    summary = latest;
    element.hidden = summary.items.length === 0 || !hasDistances(summary);
    if (element.hidden) clear();
    box.placeholder = howToTypeItems(isText());
  };
  return { element, update };
}

/** @param {string} path @param {Api.Summary} summary */
async function exampleOf(path, summary) {
  const [{ input }, [item]] = [summary.fitted, summary.items];
  if (input?.type === "vector")
    return asJson((await read(`${path}?vectors=true`)).items[0]?.vector);
  if (input?.type !== "text") return asJson(item?.data);
  return String(readable(item?.data ?? {}, summary).get(input.field) ?? "").replace(/\s+/g, " ");
}

/**
 * @param {string | undefined} typed
 * @param {Api.Matches["matches"][number]} match
 * @param {Api.Summary} summary
 * @param {number} seat
 */
function resultLine(typed, { id, position, similarity, gain }, summary, seat) {
  const item = summary.items.find((each) => keyOf(each) === keyOf({ id, position }));
  return h(
    "li",
    {},
    h("span", { className: "line muted typed" }, typed),
    seat > 0 && badge(seat),
    h("span", { className: "line" }, item ? caption(item, summary) : `item ${id}`),
    h(
      "span",
      { className: "figure" },
      `similarity ${decimal(similarity)} · novelty ${decimal(gain)}`,
    ),
  );
}
