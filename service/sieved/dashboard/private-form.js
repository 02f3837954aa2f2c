// The form that makes a private summary.

import { parseJson } from "./api.js";
import { createForm } from "./create-form.js";
import { h } from "./dom.js";
import { choice, codeBox, field, numberBox, pair } from "./forms.js";
import { PRIVATE_SUMMARIES } from "./kinds.js";

const METRICS = {
  l2: "Straight line (l2)",
  l1: "City blocks (l1)",
  linf: "Largest difference (linf)",
  cosine: "Angle (cosine)",
};

/** @param {string} placeholder */
const optionalText = (placeholder) => h("input", { autocomplete: "off", placeholder });

/** @param {File[]} dropped */
export function createPrivateSummary(dropped = []) {
  const k = h("input", { type: "number", required: true, min: "1", max: "1000", value: "5" });
  const [epsilon, delta] = [numberBox(1, 1e-9), numberBox(0, 0, 1)];
  const [candidates, metric] = [candidatesPart(), choice(METRICS)];
  const scale = h("input", { type: "number", step: "any", min: "0", placeholder: "automatic" });
  const [person, numbers] = [optionalText("such as user_id"), optionalText("such as lon, lat")];
  const vector = optionalText("vector");
  createForm(PRIVATE_SUMMARIES, dropped, {
    example: "taxi-stands",
    besideName: field("Most to pick", k),
    fields: [
      ...candidates.fields,
      pair(
        field("Budget of epsilon", epsilon, "For all releases together. Less is more private."),
        field("Budget of delta", delta, "Most methods spend none."),
      ),
      pair(
        field("Distance", metric, "From a record to its nearest pick."),
        field("Reach (optional)", scale, "A pick is of no use to a record farther than this."),
      ),
      pair(
        field(
          "Field of the person (optional)",
          person,
          "Without it, only single records are protected.",
        ),
        field(
          "Fields of the numbers (optional)",
          numbers,
          "In the candidates' order. Without them, a record has a vector.",
        ),
      ),
    ],
    rareFields: [field("Field of the vector", vector)],
    otherExample: '{"quotas": 2}',
    spec: async () => ({
      k: k.valueAsNumber,
      candidates: await candidates.value(),
      budget: { epsilon: epsilon.valueAsNumber, delta: delta.valueAsNumber },
      utility: { metric: metric.value, scale: scale.value ? scale.valueAsNumber : null },
      person_field: person.value.trim() || null,
      input: {
        field: vector.value.trim() || undefined,
        fields: numbers.value.trim() ? numbers.value.trim().split(/\s*,\s*/) : null,
      },
    }),
  });
}

/** Pasted or chosen as a file, whichever came last. */
function candidatesPart() {
  const pasted = codeBox({
    placeholder: '[{"id": "station", "vector": [4.9, 52.4]}, …]',
    oninput: () => (file.value = ""),
  });
  const file = h("input", { type: "file", accept: ".json", onchange: () => (pasted.value = "") });
  const value = async () => {
    const text = ((await file.files?.[0]?.text()) ?? pasted.value).trim();
    if (!text.startsWith("[")) throw new Error("the candidates must be a JSON array");
    try {
      return parseJson(text);
    } catch (cause) {
      throw new Error(`the candidates are not JSON: ${Object(cause).message}`, { cause });
    }
  };
  const help = "Whoever may read this page sees them, so they must not come from the records.";
  return {
    fields: [
      field("Public candidates, as JSON", pasted, help),
      field("Or a file of candidates", file),
    ],
    value,
  };
}
