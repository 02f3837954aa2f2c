// How many distinct keys.

import { assurance, statement } from "./bounds.js";
import { card, h, hint, show } from "./dom.js";
import { chance, count, counted } from "./format.js";
import { field, fieldName, numberBox, pair } from "./forms.js";
import { itemWith } from "./items.js";

/** @type {import("./sketch-types.js").SketchType<Api.SketchSpec<"distinct">>} */
export const DISTINCT = {
  title: "How many keys",
  words: "The number of different visitors, devices or addresses.",
  form() {
    const [key, error] = [fieldName("key"), numberBox(2, 0, 25)];
    return {
      fields: [
        pair(
          field("Field of the key", key, "In a text file, each line is a key."),
          field("Most error, in %", error, "Half the error takes 4 times the room."),
        ),
      ],
      spec: () => ({ field: key.value.trim(), error: error.valueAsNumber / 100 }),
    };
  },
  describe: ({ field, error }) => `How many different values ${field} has, within ${chance(error)}`,
  example: ({ field }) => itemWith({ [field]: "ann" }),
  headline: ({ estimate, exact }) => `${exact ? "" : "≈"}${counted(estimate ?? 0, "key")}`,
  figures: ({ missing }) => ({ "Without a key": count(missing ?? 0) }),
  cards(_, { field }) {
    const [answer, note] = [h("div"), hint()];
    return {
      answer: card("Distinct count", [], answer, note),
      update(sketch) {
        const meaning = `different value${sketch.estimate === 1 ? "" : "s"} of ${field}`;
        show(answer, statement(count(sketch.estimate ?? 0), meaning, assurance(sketch)));
        show(note, sketch.exact && "Once the keys are too many to hold, it becomes an estimate.");
      },
    };
  },
};
