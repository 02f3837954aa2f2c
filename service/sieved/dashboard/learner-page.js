// One learner, live.

import { sentence } from "./api.js";
import { coefficientsCard } from "./coefficients.js";
import { h, hint, show, withCode } from "./dom.js";
import { downloadButton } from "./downloads.js";
import { count, counted } from "./format.js";
import { firstAnswersCard, methodOf, progressCard } from "./learner-progress.js";
import { errorOf, signTest, verdict } from "./model-status.js";
import { reducerPage } from "./reducer-page.js";

/** @param {import("./kinds.js").Reducer} reducer @param {import("./live.js").Live} live */
export function learnerPage(reducer, live) {
  const [state, coefficients] = [h("div", { className: "stack" }), coefficientsCard(reducer)];
  const model = downloadButton("Model", reducer, "/model", "model");

  /** @param {Api.Learner | undefined} learner */
  const update = (learner) => {
    if (!learner) return;
    const isLearning = learner.status === "learning";
    const isUnanswered = isLearning && learner.queries + learner.check_queries === 0;
    show(
      state,
      isUnanswered && firstAnswersCard(learner),
      isLearning ? progressCard(learner) : outcome(learner),
    );
    model.hidden = isLearning;
    coefficients.update(learner);
  };
  return reducerPage(reducer, live, {
    content: h("div", { className: "stack" }, state, coefficients.element),
    update,
    describe: ({ spec }) =>
      `Learns a ${spec.coverage ? "coverage" : "set"} function of ${counted(spec.n, "element")}`,
    figures: (learner) => ({
      Queries: count(learner.queries),
      "Check queries": count(learner.check_queries),
      Coefficients: count(learner.coefficients),
      Error: errorOf(learner),
    }),
    downloads: [model],
  });
}

/** @param {Api.Learner} learner */
function outcome(learner) {
  return verdict(
    learner.status,
    learner.message && h("p", {}, ...withCode(sentence(learner.message))),
    signTest(learner),
    hint(
      `Learned with ${methodOf(learner)}. The error is the norm of its differences from your function on the check's sets, over that of the true values.`,
    ),
  );
}
