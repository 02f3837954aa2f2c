// Numbers drawn as lengths.

import { h } from "./dom.js";
import { asText } from "./format.js";

/**
 * Gives a way to draw stretches of an axis that holds these numbers. It always holds 0 too, from
 * which a negative one grows leftwards.
 * @param {number[]} numbers
 */
export function axisOf(numbers) {
  const low = Math.min(0, ...numbers);
  const span = Math.max(0, ...numbers) - low || 1;
  /** @param {string} className @param {number} from @param {number} to */
  return (className, from, to) => {
    const element = h("span", { className });
    element.style.left = `${(100 * (Math.min(from, to) - low)) / span}%`;
    element.style.width = `${(100 * Math.abs(to - from)) / span}%`;
    return element;
  };
}

/** @param {unknown} label @param {import("./dom.js").Child[]} stretches */
export function labelledBar(label, ...stretches) {
  return h("div", {}, asText(label), h("div", { className: "bar" }, ...stretches));
}

/**
 * A part of a whole, below a line of text whose last part stands on the right.
 * @param {"meter" | "progressbar"} role
 * @param {string} ariaLabel
 * @param {number} fraction
 * @param {HTMLElement[]} caption
 */
export function gauge(role, ariaLabel, fraction, ...caption) {
  const [percent, filled] = [100 * fraction, h("div")];
  filled.style.width = `${percent}%`;
  const track = h("div", { role, ariaLabel, ariaValueNow: String(percent) }, filled);
  return h("div", { className: "gauge" }, h("p", {}, ...caption), track);
}
