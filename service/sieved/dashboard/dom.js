// Building the page. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => typeof child === "string" || child instanceof Node);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Leaves children that are already so, and with them the focus and the selected text.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  const wanted = present(children).map((each) =>
    typeof each === "string" ? new Text(each) : each,
  );
  const now = parent.childNodes;
  if (wanted.length === now.length && wanted.every((each, at) => each.isEqualNode(now[at] ?? null)))
    return;
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...wanted);
  if (hadFocus) /** @type {HTMLElement | null} */ (parent.querySelector("a, button"))?.focus();
}

/**
 * Puts these elements in this order, without moving the one that has the focus.
 * @param {Element} parent
 * @param {Element[]} elements
 */
export function arrange(parent, elements) {
  const wanted = new Set(elements);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of elements) {
    if (element === next || element.contains(document.activeElement))
      next = element.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", className, onclick }, label);
}

/**
 * @param {string} title
 * @param {Child[]} tools
 * @param {Child[]} content
 */
export function card(title, tools, ...content) {
  const head = h("header", {}, h("h2", {}, title), ...tools);
  return h("section", { className: "card", ariaLabel: title }, head, ...content);
}

/**
 * @param {string} title
 * @param {Child[]} advice
 */
export function emptyState(title, ...advice) {
  return h("div", { className: "empty" }, h("h3", {}, title), ...advice);
}

/** @param {Child[]} children */
export function hint(...children) {
  return h("p", { className: "hint" }, ...children);
}

/** The server puts names in backticks. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));
