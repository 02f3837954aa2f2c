// The Kafka subscriptions that feed one reducer, or any of a kind.

import { readAll } from "./api.js";
import { arrange, button, card, h, hint, show } from "./dom.js";
import { count } from "./format.js";
import { Reducer } from "./kinds.js";
import { Entry } from "./subscription-entry.js";
import { subscribe } from "./subscription-form.js";
import { kindFedBy, mayFeed } from "./subscription-targets.js";

const MOST_SHOWN = 50;
/** @param {import("./kinds.js").Kind} kind @param {string | null} name @param {import("./live.js").Live} live */
export function subscriptionsCard(kind, name, live) {
  const [list, note] = [h("ul", { className: "subscriptions" }), hint()];
  /** @type {Map<string, Entry>} */
  let entries = new Map();

  const refresh = async () => {
    /** @type {Api.SubscriptionStatus[]} */
    const all = await readAll("subscriptions", live.signal);
    const own = all.filter(
      ({ spec }) => kindFedBy(spec) === kind && (name === null || mayFeed(spec, name)),
    );
    // Those in trouble must not be the ones that are left out.
    const shown =
      own.length > MOST_SHOWN
        ? own.toSorted((a, b) => Number(isWell(a)) - Number(isWell(b))).slice(0, MOST_SHOWN)
        : own;
    entries = new Map(
      shown.map((status) => [
        status.name,
        (entries.get(status.name) ?? new Entry(status.name, refresh)).update(status),
      ]),
    );
    arrange(
      list,
      [...entries.values()].map((each) => each.element),
    );
    show(
      note,
      own.length === 0 && `No Kafka topic feeds this ${kind.noun}.`,
      own.length > MOST_SHOWN && `And ${count(own.length - MOST_SHOWN)} more.`,
    );
    element.hidden = name === null && own.length === 0;
  };
  const add =
    name !== null &&
    button("Subscribe a topic", () => subscribe(new Reducer(kind, name), refresh), "writes");
  const element = card("Subscriptions", [add], list, note);
  element.hidden = name === null;
  void live.every(2000, refresh);
  return element;
}

/** @param {Api.SubscriptionStatus} status */
const isWell = ({ reason, skipped }) => !reason && !skipped;
