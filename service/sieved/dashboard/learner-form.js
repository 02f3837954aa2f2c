// The form that makes a learner.

import { createForm } from "./create-form.js";
import { h } from "./dom.js";
import { choice, codeBox, field, pair } from "./forms.js";
import { LEARNERS } from "./kinds.js";
import { linesIn } from "./question.js";

const METHODS = { auto: "SSFT, then SSFT+ if it fails", ssft: "Only SSFT", "ssft+": "Only SSFT+" };

export function createLearner() {
  const n = h("input", { type: "number", required: true, min: "1" });
  const names = codeBox({ rows: 3 });
  names.oninput = () => {
    const { length } = linesIn(names.value);
    if (length || n.disabled) n.value = length ? String(length) : "";
    n.disabled = length > 0;
  };
  const coverage = h("input", { type: "checkbox" });
  const method = choice(METHODS);
  const maxQueries = h("input", { type: "number", min: "1" });
  const tolerance = h("input", { type: "number", min: "0", step: "any" });
  createForm(LEARNERS, [], {
    example: "sensors",
    besideName: field("Elements", n),
    fields: [
      field(
        "Names of the elements (optional)",
        names,
        "One on each line. Otherwise they are numbered from 0.",
      ),
      h(
        "label",
        { className: "option" },
        coverage,
        h(
          "span",
          {},
          h("strong", {}, "It is a coverage function"),
          h(
            "small",
            {},
            "As in sensor placement or facility location. It then takes fewer queries.",
          ),
        ),
      ),
    ],
    rareFields: [
      field("Method", method),
      pair(
        field("Most queries (optional)", maxQueries, "It stops before it would ask more."),
        field("Tolerance (optional)", tolerance, "Smaller coefficients count as 0."),
      ),
    ],
    otherExample: '{"checks": 5000, "basis": 3}',
    spec: () => ({
      ...(n.disabled ? { names: linesIn(names.value) } : { n: n.valueAsNumber }),
      coverage: coverage.checked,
      method: method.value,
      ...(maxQueries.value && { max_queries: maxQueries.valueAsNumber }),
      ...(tolerance.value && { tolerance: tolerance.valueAsNumber }),
    }),
  });
}
