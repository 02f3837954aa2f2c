// Items and their fields as people read them.

import { asText } from "./format.js";

/** @typedef {{fitted: Pick<Api.Summary["fitted"], "input">}} Fitted */

/** @param {{vector?: unknown}} item */
export function vectorText({ vector }) {
  const numbers = Array.isArray(vector) ? vector : [];
  return numbers
    .slice(0, 16)
    .map((each) => Number(each.toPrecision(numbers.length > 3 ? 3 : 6)))
    .join(", ");
}

/**
 * Nested objects give names such as `user.age`.
 * @param {object} data
 * @param {string} [whole] a field to leave as it is
 * @returns {[string, unknown][]}
 */
export function fieldsOf(data, whole, prefix = "") {
  return Object.entries(data).flatMap(([name, value]) =>
    value && typeof value === "object" && !Array.isArray(value) && prefix + name !== whole
      ? fieldsOf(value, whole, `${prefix}${name}.`)
      : [[prefix + name, value]],
  );
}

/** The reverse of `fieldsOf`. @param {Record<string, unknown>} fields */
export function itemWith(fields) {
  const item = Object.create(null); // a field may be called __proto__
  for (const [path, value] of Object.entries(fields)) {
    const names = path.split(".");
    const last = names.pop() ?? "";
    const parent = names.reduce(
      (outer, name) => Object((outer[name] ??= Object.create(null))),
      item,
    );
    parent[last] = value;
  }
  return item;
}

/**
 * An item's fields, with its tags or its sparse vector as one short text.
 * @param {object} data
 * @param {Fitted} summary
 */
export function readable(data, { fitted: { input } }) {
  const listed = input?.type === "sparse" || input?.type === "tags" ? input.field : undefined;
  const fields = new Map();
  for (const [field, value] of fieldsOf(data, listed)) {
    let name = field;
    while (fields.has(name)) name += " "; // "a.b" may stand beside {a: {b}}
    fields.set(name, field === listed ? entriesText(value) : value);
  }
  return fields;
}

/** @param {any} entries */
function entriesText(entries) {
  if (Array.isArray(entries)) return entries.join(", ");
  if (!entries || typeof entries !== "object") return entries;
  /** @type {[unknown, number][]} */
  const weights = Array.isArray(entries.indices)
    ? entries.values.map((/** @type {number} */ value, /** @type {number} */ at) => [
        entries.indices[at],
        value,
      ])
    : Object.entries(entries);
  weights.sort(([, a], [, b]) => Math.abs(Number(b)) - Math.abs(Number(a)));
  return weights
    .slice(0, 20)
    .map((pair) => pair.join(": "))
    .join(", ");
}

/**
 * An item in one line.
 * @param {{id: Api.Exemplar["id"], data: object | null}} item
 * @param {Fitted} summary
 */
export function caption(item, summary) {
  const [fields, input] = [readable(item.data ?? {}, summary), summary.fitted.input];
  if (input?.type === "text" && fields.get(input.field)) return asText(fields.get(input.field));
  fields.delete(input?.id_field ?? "id");
  const values = [...fields.values()].slice(0, 12).map((value) => asText(value, 80));
  return values.filter(Boolean).join(" · ") || `item ${item.id}`;
}
