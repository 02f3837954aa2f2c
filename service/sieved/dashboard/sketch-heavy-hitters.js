// The keys that come most, and any key's count.

import { write } from "./api.js";
import { answerLine, assurance, estimate } from "./bounds.js";
import { h } from "./dom.js";
import { amount, asText, count, counted } from "./format.js";
import { field, fieldName, numberBox, pair } from "./forms.js";
import { itemWith } from "./items.js";
import { linesIn, MOST_SHOWN, questionCard } from "./question.js";
import { topKeysCard } from "./top-keys.js";

const WORDS = {
  title: "Count of a key",
  verb: "Look up",
  label: "Keys",
  help: "One on each line. A key need not be among the top. Nothing is added.",
};

/** @type {import("./sketch-types.js").SketchType<Api.SketchSpec<"heavy_hitters">>} */
export const HEAVY_HITTERS = {
  title: "Top keys",
  words: "The commonest pages, users or errors, and any key's count.",
  form() {
    const [key, top] = [fieldName("key"), numberBox(10, 1)];
    const weight = h("input", { autocomplete: "off", placeholder: "each item counts 1" });
    return {
      fields: [
        pair(
          field("Field of the key", key, "In a text file, each line is a key."),
          field("Keys to list", top),
        ),
        field("Field of the weight (optional)", weight),
      ],
      spec: () => ({
        field: key.value.trim(),
        top: top.valueAsNumber,
        weight_field: weight.value.trim() || null,
      }),
    };
  },
  describe: ({ top, field, weight_field, by }) =>
    `The top ${counted(top, "value")} of ${field}, by ${weight_field ?? "count"}${by === "magnitude" ? ", of either sign" : ""}`,
  example: ({ field, weight_field }) =>
    itemWith({ [field]: "ann", ...(weight_field && { [weight_field]: 2 }) }),
  headline: ({ total }) => `sum ${amount(total ?? 0)}`,
  figures: ({ total, missing }) => ({
    "Sum of all counts": amount(total ?? 0),
    "Without a key": count(missing ?? 0),
  }),
  cards({ path }, { weight_field, by }) {
    const format = weight_field ? amount : count;
    const top = topKeysCard(format, by === "magnitude");
    const question = questionCard(WORDS, async (typed) => {
      /** @type {Api.SketchAnswer} */
      const { counts, confidence } = await write("POST", `${path}/query`, { keys: linesIn(typed) });
      return (counts ?? [])
        .slice(0, MOST_SHOWN)
        .map((each) =>
          answerLine(
            asText(each.key),
            estimate(each.count, each, format),
            assurance({ ...each, confidence }, format),
          ),
        );
    });
    return { answer: top.element, question: question.element, update: top.update };
  },
};
