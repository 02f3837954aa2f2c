// The form that subscribes a reducer to a Kafka topic.

import { pathOf, write } from "./api.js";
import { h } from "./dom.js";
import { ask, choice, field, pair } from "./forms.js";
import { SUMMARIES } from "./kinds.js";

const FORMATS = {
  "application/json": "JSON",
  "text/plain": "Lines of text",
  "application/x-ndjson": "JSON Lines",
  "text/csv": "CSV",
  "application/x-npy": ".npy",
};

/** @param {import("./kinds.js").Reducer} reducer @param {() => Promise<void>} refresh */
export function subscribe({ kind, name }, refresh) {
  const topic = h("input", { required: true, autocomplete: "off" });
  const start = choice({ earliest: "The first message", latest: "New messages only" });
  const format = choice(FORMATS);
  const submit = async () => {
    const spec = {
      topic: topic.value.trim(),
      ...(kind.intake && { [kind.intake.field]: name }),
      start: start.value,
      content_type: format.value,
    };
    // Two of different kinds may share a name, and a topic.
    const target = kind === SUMMARIES ? name : `${kind.noun} ${name}`;
    const own = `${spec.topic.slice(0, 98)} to ${[...target].slice(0, 98).join("")}`;
    await write("PUT", pathOf("v1/subscriptions", own), spec);
    await refresh();
  };
  ask(
    "Subscribe a topic",
    "Subscribe",
    submit,
    field("Topic", topic, "The server or a worker must run with --kafka."),
    pair(field("Start from", start), field("Messages are", format)),
  );
}
