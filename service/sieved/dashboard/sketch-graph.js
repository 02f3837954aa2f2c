// A graph's size, the weight of any cut, and its sparsifier.

import { write } from "./api.js";
import { answerLine, assurance, estimate, statement } from "./bounds.js";
import { card, h, hint, show } from "./dom.js";
import { downloadButton } from "./downloads.js";
import { chance, count, counted, inFull } from "./format.js";
import { field, fieldName, numberBox, pair } from "./forms.js";
import { itemWith } from "./items.js";
import { linesIn, questionCard } from "./question.js";

const WORDS = {
  title: "Weight of a cut",
  verb: "Weigh",
  label: "Nodes on one side",
  help: "One on each line. Adds up the edges between these and all other nodes.",
};

/** @type {import("./sketch-types.js").SketchType<Api.SketchSpec<"graph">>} */
export const GRAPH = {
  title: "What a cut weighs",
  words: "In a graph, the traffic between any group and the rest.",
  form() {
    const [source, target, weight] = [
      fieldName("source"),
      fieldName("target"),
      fieldName("weight"),
    ];
    const error = numberBox(12, 0.1, 50);
    return {
      fields: [
        pair(field("Field of one end", source), field("Field of the other", target)),
        pair(
          field("Field of the weight", weight, "Where it is missing, the weight is 1."),
          field("Most error, in %", error, "Half the error takes 4 times the room."),
        ),
      ],
      spec: () => ({
        source_field: source.value.trim(),
        target_field: target.value.trim(),
        weight_field: weight.value.trim(),
        error: error.valueAsNumber / 100,
      }),
    };
  },
  describe: ({ source_field, target_field, error }) =>
    `Cuts of the graph that joins ${source_field} and ${target_field}, within ${chance(error)}`,
  example: ({ source_field, target_field }) =>
    itemWith({ [source_field]: "ann", [target_field]: "bob" }),
  headline: ({ nodes }) => counted(nodes ?? 0, "node"),
  figures: ({ exact }) => ({ Cuts: exact ? "exact" : "estimated" }),
  cards(reducer, { error, confidence }) {
    const [size, note] = [h("div"), hint()];
    const downloads = h(
      "div",
      { className: "actions" },
      downloadButton("Sparsifier as CSV", reducer, "/sparsifier?format=csv", "csv"),
      downloadButton("Sparsifier as JSON", reducer, "/sparsifier", "sparsifier.json"),
    );
    return {
      answer: card("Graph", [], size, h("h3", {}, "Sparsifier"), note, downloads),
      question: questionCard(WORDS, (typed) => weigh(reducer.path, linesIn(typed))).element,
      update({ nodes, weight, exact, sparsifier }) {
        const meaning = `node${nodes === 1 ? "" : "s"}, with edges that weigh ${inFull(weight ?? 0)} in all`;
        const cuts = exact
          ? "It still holds every edge, so cuts are exact."
          : `A cut's weight is within ${chance(error)}, with ${chance(confidence)} confidence.`;
        show(size, statement(count(nodes ?? 0), meaning, cuts));
        downloads.hidden = !sparsifier?.available;
        show(
          note,
          sparsifier?.available
            ? `A graph of at most ${counted(sparsifier.most_edges, "edge")}, whose cuts and spectrum are nearly this one's.`
            : `There is none, as ${sparsifier?.most_edges ? "it could not follow the edges that were deleted" : "the spec keeps none"}. Cuts can still be weighed.`,
        );
      },
    };
  },
};

/** @param {string} path @param {string[]} cut */
async function weigh(path, cut) {
  /** @type {Api.SketchAnswer} */
  const answer = await write("POST", `${path}/query`, { cut });
  const unknown = answer.cuts?.[0]?.unknown;
  const line = answerLine(cut.join(", "), estimate(answer.weight ?? 0, answer), assurance(answer));
  if (unknown)
    line.append(h("p", { className: "warning" }, `The graph lacks ${count(unknown)} of these.`));
  return [line];
}
