// Where a subscription sends its items.

import { h } from "./dom.js";
import { KINDS, Reducer, SKETCHES, SUMMARIES } from "./kinds.js";

/** @typedef {Api.SubscriptionStatus["spec"]} Spec */

/** @param {Record<string, unknown>} spec */
function targetOf(spec) {
  const kind = KINDS.find(({ intake }) => intake && spec[intake.field]);
  return kind?.intake && new Reducer(kind, String(spec[kind.intake.field]));
}

/** Of templates, only a sketch's has a `type`. @param {Spec} spec */
export function kindFedBy(spec) {
  return targetOf(spec)?.kind ?? ("type" in (spec.template ?? {}) ? SKETCHES : SUMMARIES);
}

/** @param {Spec} spec @param {string} name */
export function mayFeed(spec, name) {
  const { route } = spec;
  return route
    ? route.to !== "tenants" && name.startsWith(route.prefix)
    : targetOf(spec)?.name === name;
}

/** @param {Spec} spec */
export function destination(spec) {
  const [{ route }, target] = [spec, targetOf(spec)];
  if (!route) return target && h("a", { href: target.link }, target.name);
  return `${route.to === "tenants" ? route.to : kindFedBy(spec).title.toLowerCase()} by ${route.type}`;
}
