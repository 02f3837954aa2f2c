// How much of a stream is near-duplicates, and what is near an item.

import { write } from "./api.js";
import { answerLine, assurance, statement } from "./bounds.js";
import { card, h, hint, show } from "./dom.js";
import { amount, chance, count, counted, percent } from "./format.js";
import { choice, field, numberBox, pair } from "./forms.js";
import { inputPart } from "./input-part.js";
import { caption, itemWith } from "./items.js";
import { howToTypeItems, itemsIn, MOST_SHOWN, questionCard } from "./question.js";

const NEAREST = 5;
const METRICS = {
  cosine: "Cosine",
  l2: "Euclidean",
  l1: "Manhattan",
  linf: "Chebyshev",
  hamming: "Hamming",
  jaccard: "Jaccard",
};
/** By the type of input. @type {Record<string, unknown>} */
const EXAMPLES = { text: "disk 3 is full", vector: [1, 0, 1], sparse: { red: 2 }, tags: ["red"] };
const WORDS = {
  title: "Neighbours of an item",
  verb: "Find",
  label: "Items to look for",
  help: "Finds the held items within the radius, nearest first. Nothing is added.",
};

/** @type {import("./sketch-types.js").SketchType<Api.SketchSpec<"neighbors">>} */
export const NEIGHBORS = {
  title: "What is near",
  words: "Near-duplicate texts or vectors, and their share.",
  form() {
    const [input, metric] = [inputPart(["text", "vector", "sparse", "tags"]), choice(METRICS)];
    const radius = numberBox(0.1, 0);
    return {
      fields: [
        input.element,
        pair(
          field("Distance", metric),
          field("Radius", radius, "Items this close are neighbours."),
        ),
      ],
      spec: () => ({ input: input.value(), metric: metric.value, radius: radius.valueAsNumber }),
    };
  },
  describe: ({ metric, radius }) => `Neighbours within ${radius}, by ${metric} distance`,
  example({ input, metric }) {
    const type = input?.type ?? (["cosine", "jaccard"].includes(metric) ? "text" : "vector");
    return itemWith({ [input?.field ?? type]: EXAMPLES[type] });
  },
  headline: ({ duplicate_rate }) => `${percent(duplicate_rate ?? null)} duplicates`,
  figures: ({ held }) => ({ Held: count(held ?? 0) }),
  cards({ path }, { recall, confidence }) {
    /** @type {import("./items.js").Fitted} */
    let held = { fitted: { input: null } };
    const isText = () => held.fitted.input?.type === "text";
    const question = questionCard(WORDS, async (typed) => {
      const asked = itemsIn(typed, isText());
      const body = `{"limit": ${NEAREST}, "items": [${asked.map((each) => each.json)}]}`;
      /** @type {Api.SketchAnswer} */
      const { results } = await write("POST", `${path}/query`, body);
      return (results ?? [])
        .slice(0, MOST_SHOWN)
        .map((result, at) => resultLine(asked[at]?.typed ?? "", result, held));
    });
    const [answer, note] = [h("div"), hint()];
    return {
      answer: card("Near-duplicates", [], answer, note),
      question: question.element,
      update(sketch) {
        held = { fitted: { input: null, ...sketch.fitted } };
        question.box.placeholder = howToTypeItems(isText());
        const meaning = "of the items came when a neighbour was already held";
        const rate = percent(sketch.duplicate_rate ?? null);
        show(answer, statement(rate, meaning, assurance(sketch, percent)));
        const latest = counted(Number(sketch.fitted?.capacity ?? 0), "item");
        show(
          note,
          `It holds the latest ${latest} at most. A search finds at least ${chance(recall)} of the true neighbours among them, with ${chance(confidence)} confidence.`,
        );
      },
    };
  },
};

/**
 * @param {string} typed
 * @param {NonNullable<Api.SketchAnswer["results"]>[number]} result
 * @param {import("./items.js").Fitted} held
 */
function resultLine(typed, { neighbors, count }, held) {
  const line = answerLine(typed, count ? counted(count, "neighbour") : "none found");
  const nearest = neighbors.map((each) =>
    h(
      "li",
      {},
      h("span", { className: "line" }, caption(each, held)),
      h("span", { className: "figure" }, `distance ${amount(each.distance)}`),
    ),
  );
  line.append(h("ul", { className: "nearest" }, ...nearest));
  return line;
}
