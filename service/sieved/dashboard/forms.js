// Forms and dialogs.

import { sentence } from "./api.js";
import { button, h, show } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  const labelled = h("label", {}, h("span", {}, label), control);
  return h("div", { className: "field" }, labelled, help && h("small", {}, help));
}

/** Side by side, where there is room. @param {Child[]} fields */
export const pair = (...fields) => h("div", { className: "pair even" }, ...fields);

/** A box for the name of an item's field. @param {string} value */
export const fieldName = (value) => h("input", { required: true, autocomplete: "off", value });

/** For JSON, or a thing on each line. @param {Partial<HTMLTextAreaElement>} properties */
export const codeBox = (properties) =>
  h("textarea", { rows: 2, spellcheck: false, className: "code", ...properties });

/** @param {number} value @param {number} min @param {number} [max] */
export function numberBox(value, min, max) {
  const limits = { min: String(min), max: String(max ?? "") };
  return h("input", {
    type: "number",
    required: true,
    step: "any",
    value: String(value),
    ...limits,
  });
}

/** @param {Record<string, string>} labels by value */
export function choice(labels) {
  return h(
    "select",
    {},
    ...Object.entries(labels).map(([value, label]) => h("option", { value }, label)),
  );
}

/**
 * A choice that needs explaining. The first is chosen.
 * @param {string} legend
 * @param {Record<string, {title: string, words: string}>} entries by value
 */
export function options(legend, entries) {
  const labels = Object.entries(entries).map(([value, { title, words }], at) =>
    h(
      "label",
      { className: "option" },
      h("input", { type: "radio", name: legend, value, checked: at === 0 }),
      h("span", {}, h("strong", {}, title), " ", h("code", {}, value), h("small", {}, words)),
    ),
  );
  const element = h("fieldset", {}, h("legend", {}, legend), ...labels);
  const value = () =>
    [...element.querySelectorAll("input")].find((each) => each.checked)?.value ?? "";
  return { element, value };
}

/**
 * If `submit` throws, the form says why and keeps what was typed.
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {Child[]} fields
 * @param {Child[]} otherButtons
 */
export function form(verb, submit, fields, ...otherButtons) {
  const error = h("p", { className: "error", role: "alert" });
  const go = h(
    "button",
    { className: /^(Delete|Reset|Erase)/.test(verb) ? "danger" : "primary" },
    verb,
  );
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaBusy) return;
    go.ariaBusy = "true";
    show(error);
    try {
      await submit();
    } catch (fault) {
      show(error, sentence(fault));
    }
    go.ariaBusy = null;
  };
  return h("form", { onsubmit }, ...fields, error, h("footer", {}, ...otherButtons, go));
}

/**
 * A form that closes once it has been submitted.
 * @param {string} title
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {Child[]} fields
 */
export function ask(title, verb, submit, ...fields) {
  const done = async () => {
    await submit();
    element.close();
  };
  const element = dialog(title, form(verb, done, fields, closer("Cancel")));
}

/** @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const element = h(
    "dialog",
    { ariaLabel: title, onclose: () => element.remove() },
    h("h2", {}, title),
    ...content,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** A dialog that only shows something. @param {string} title @param {HTMLElement} content */
export function tell(title, content) {
  dialog(title, content, h("footer", {}, closer("Close")));
}

/** A button that closes the dialog that it is in. @param {string} label */
export function closer(label) {
  const element = button(label, () => element.closest("dialog")?.close());
  return element;
}
