// A button that opens a list of others.

import { h } from "./dom.js";

/** @param {string} title @param {import("./dom.js").Child[]} entries */
export function menu(title, ...entries) {
  const opener = h("summary", { className: "button" }, title);
  const element = h(
    "details",
    { className: "menu" },
    opener,
    h("div", { onclick: () => close() }, ...entries),
  );
  const close = () => {
    if (element.contains(document.activeElement)) opener.focus();
    element.open = false;
  };
  element.onkeydown = (event) => void (event.key === "Escape" && close());
  return element;
}

addEventListener("pointerdown", ({ target }) => {
  for (const open of document.querySelectorAll(".menu[open]")) {
    if (!open.contains(/** @type {Node} */ (target))) open.removeAttribute("open");
  }
});
