// One subscription's state, progress and errors, and its buttons.

import { pathOf, write } from "./api.js";
import { button, h, hint, show, withCode } from "./dom.js";
import { count, moment } from "./format.js";
import { ask } from "./forms.js";
import { destination } from "./subscription-targets.js";

/** @param {Api.SubscriptionStatus} status */
function progressOf({ lag, consumed, skipped, lost }) {
  if (consumed === null || skipped === null) return "lag, counts and errors are hidden for privacy";
  return [
    `lag ${lag === null ? "unknown" : count(lag)}`,
    `${count(consumed)} consumed`,
    `${count(skipped)} skipped`,
    ...(lost ? [`${count(lost)} lost`] : []),
  ].join(" · ");
}

export class Entry {
  #isPaused = false;
  #state = h("div", { className: "state" });
  #details = h("div");
  #errors = h("ul", { className: "faults" });
  #errorsTitle = h("summary");
  #errorsBox = h("details", {}, this.#errorsTitle, this.#errors);
  #toggle;

  /** @param {string} name @param {() => Promise<void>} refresh */
  constructor(name, refresh) {
    const path = pathOf("v1/subscriptions", name);
    const toggle = () => {
      const [verb, paused] = this.#isPaused ? ["Resume", false] : ["Pause", true];
      ask(
        `${verb} ${name}?`,
        verb,
        () => write("PATCH", path, { paused }).then(refresh),
        hint("It goes on from where it is, so nothing is lost or counted twice."),
      );
    };
    const remove = () =>
      ask(
        `Delete ${name}?`,
        "Delete",
        () => write("DELETE", path).then(refresh),
        hint("What it fed stays. A new subscription would not know how far this one had read."),
      );
    this.#toggle = button("Pause", toggle, "quiet writes");
    const head = h(
      "header",
      {},
      this.#state,
      this.#toggle,
      button("Delete…", remove, "quiet writes"),
    );
    this.element = h("li", {}, head, this.#details, this.#errorsBox);
  }

  /** @param {Api.SubscriptionStatus} status */
  update(status) {
    const { name, spec, state, reason, errors, notices } = status;
    this.#isPaused = state === "paused";
    show(this.#toggle, this.#isPaused ? "Resume…" : "Pause…");
    show(this.#state, h("span", { className: `tag ${state}` }, state), h("strong", {}, name));
    show(
      this.#details,
      hint(
        "From ",
        h("code", {}, spec.topic),
        " to ",
        destination(spec),
        ` · ${progressOf(status)}`,
      ),
      ...[reason, ...notices.slice(-3).map((each) => each.detail)].map(
        (text) => text && h("p", { className: "warning" }, ...withCode(text)),
      ),
    );
    this.#errorsBox.hidden = errors.length === 0;
    show(this.#errorsTitle, `The latest skipped messages (${errors.length})`);
    const faults = errors
      .toReversed()
      .map(({ time, partition, offset, cause }) =>
        h(
          "li",
          {},
          h(
            "span",
            { className: "muted" },
            `${moment(time)}, partition ${partition}, offset ${offset}: `,
          ),
          cause,
        ),
      );
    show(this.#errors, ...faults);
    return this;
  }
}
