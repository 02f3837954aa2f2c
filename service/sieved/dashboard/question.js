// A box in which to ask a reducer something. Asking changes nothing, so any key may.

import { card, h, show } from "./dom.js";
import { codeBox, field, form } from "./forms.js";

/** The most lines that an answer shows. */
export const MOST_SHOWN = 50;

/**
 * @param {{title: string, verb: string, label: string, help: string}} words
 * @param {(typed: string) => Promise<HTMLLIElement[]>} answer
 * @param {HTMLElement[]} otherButtons
 */
export function questionCard({ title, verb, label, help }, answer, ...otherButtons) {
  const box = codeBox({ required: true });
  const results = h("ul", { className: "lines matches", ariaLive: "polite" });
  const clear = () => show(results);
  const submit = async () => {
    clear();
    show(results, ...(await answer(box.value)));
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form?.requestSubmit();
  };
  const asking = form(verb, submit, [field(label, box, help)], ...otherButtons);
  return { element: card(title, [], asking, results), box, clear };
}

/** @param {string} text */
export function linesIn(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A line each, unless it is all one JSON object. @param {string} text @param {boolean} isText */
export function itemsIn(text, isText) {
  const isOne = !isText && /^\s*\{/.test(text) && !/\}\s*\n\s*\{/.test(text);
  return (isOne ? [text.trim()] : linesIn(text)).map((typed) => {
    const isNumbers = /^-?\d/.test(typed);
    return {
      typed,
      json: isText ? JSON.stringify(typed) : isNumbers ? `[${typed.split(/[\s,;]+/)}]` : typed,
    };
  });
}

/** @param {boolean} isText */
export const howToTypeItems = (isText) =>
  isText ? "A text on each line" : "An item as JSON, or one on each line";
