// A table that sorts, filters and pages, and whose rows stay put while they are updated.

import { arrange, button, h, hint, show } from "./dom.js";
import { asText, count } from "./format.js";

/** Of items' own fields. */
export const MOST_COLUMNS = 24;
const PAGE_ROWS = 50;
const HOLD_MS = 800;

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {(row: Row) => unknown} value what it sorts by
 * @property {(row: Row) => import("./dom.js").Child} [cell] by default, the value as text
 * @property {string} [className] `figure` columns are not searched
 * @property {string} [help]
 */

/** @template Row */
export class Table {
  /** @type {Column<Row>[]} */ #columns = [];
  /** @type {Row[]} */ #rows = [];
  /** @type {Map<unknown, HTMLTableRowElement>} */ #shown = new Map();
  /** @type {{key: string, sign: number} | null} */ #order = null;
  #page = 0;
  #heldUntil = 0;
  #waiting = 0;
  #head = h("tr");
  #body = h("tbody");
  #range = h("span");
  #none = hint("Nothing matches the filter.");
  #previous = button("Previous", () => this.#turn(this.#page - 1));
  #next = button("Next", () => this.#turn(this.#page + 1));
  #pager = h("footer", {}, this.#range, this.#previous, this.#next);
  #table = h("table", {}, h("thead", {}, this.#head), this.#body);
  #keyOf;

  element = h(
    "div",
    { className: "table" },
    h("div", { className: "scroller" }, this.#table),
    this.#none,
    this.#pager,
  );
  filter = h("input", { type: "search", placeholder: "Filter", oninput: () => this.#turn(0) });

  /**
   * @param {string} noun
   * @param {(row: Row) => unknown} keyOf
   * @param {(row: Row) => void} [open]
   */
  constructor(noun, keyOf, open) {
    this.#keyOf = keyOf;
    this.#body.classList.toggle("opens", Boolean(open));
    this.filter.ariaLabel = `Filter ${noun}`;
    // A row must not slip away from under a pointer that is aiming at it.
    this.#body.onpointermove = this.#body.onpointerdown = () =>
      (this.#heldUntil = performance.now() + HOLD_MS);
    this.#body.onclick = ({ target }) => {
      const row = this.#rows.find((each) =>
        this.#shown.get(keyOf(each))?.contains(/** @type {Node} */ (target)),
      );
      const isOwn = /** @type {Element} */ (target).closest("a") || String(getSelection());
      if (row && !isOwn) open?.(row);
    };
  }

  /** Without rows it is hidden. @param {Column<Row>[]} columns @param {Row[]} rows */
  update(columns, rows) {
    this.element.hidden = this.filter.hidden = rows.length === 0;
    clearTimeout(this.#waiting);
    const wait = this.#heldUntil - performance.now();
    if (wait > 0 && this.#body.matches(":hover")) {
      this.#waiting = setTimeout(() => this.update(columns, rows), wait);
      return;
    }
    this.#columns = columns;
    this.#rows = rows;
    this.#draw();
  }

  /** The pointer has hit its row, so the next update need not wait. */
  letGo() {
    this.#heldUntil = 0;
  }

  /** @param {number} page */
  #turn(page) {
    this.#page = page;
    this.#draw();
    if (this.element.getBoundingClientRect().top < 0) this.#head.scrollIntoView();
  }

  /** Up, then down, then as it came. @param {string} key */
  #sortBy(key) {
    const sign = this.#order?.key === key ? this.#order.sign : 0;
    this.#order = sign < 0 ? null : { key, sign: sign ? -1 : 1 };
    this.#turn(0);
  }

  #chosen() {
    const wanted = this.filter.value.trim().toLowerCase();
    const searched = this.#columns.filter((each) => each.className !== "figure");
    const rows = this.#rows.filter(
      (row) =>
        !wanted ||
        searched.some((each) => asText(each.value(row), Infinity).toLowerCase().includes(wanted)),
    );
    const [column, sign] = [
      this.#columns.find((each) => each.key === this.#order?.key),
      this.#order?.sign ?? 0,
    ];
    return column ? rows.sort((a, b) => compare(column.value(a), column.value(b), sign)) : rows;
  }

  #draw() {
    const rows = this.#chosen();
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(rows.length / PAGE_ROWS) - 1));
    const start = this.#page * PAGE_ROWS;
    const page = rows.slice(start, start + PAGE_ROWS);
    this.#drawHead();
    this.#shown = new Map(page.map((row) => [this.#keyOf(row), this.#drawRow(row)]));
    arrange(this.#body, [...this.#shown.values()]);
    show(this.#range, `${count(start + 1)}–${count(start + page.length)} of ${count(rows.length)}`);
    this.#previous.disabled = start === 0;
    this.#next.disabled = start + page.length === rows.length;
    this.#pager.hidden = rows.length <= PAGE_ROWS;
    this.#none.hidden = rows.length > 0;
  }

  #drawHead() {
    this.#fill(this.#head, "th", (cell, { key, title, help }, at) => {
      const sign = this.#order?.key === key && this.#order.sign;
      Object.assign(cell, {
        title: help ?? "",
        ariaSort: sign ? (sign > 0 ? "ascending" : "descending") : null,
      });
      show(
        cell,
        button(title, () => this.#sortBy(this.#columns[at]?.key ?? key)),
      );
    });
  }

  /** @param {Row} row */
  #drawRow(row) {
    const element = this.#shown.get(this.#keyOf(row)) ?? h("tr");
    this.#fill(element, "td", (cell, column) =>
      show(cell, column.cell ? column.cell(row) : asText(column.value(row))),
    );
    return element;
  }

  /**
   * @param {HTMLTableRowElement} row
   * @param {"th" | "td"} tag
   * @param {(cell: HTMLElement, column: Column<Row>, at: number) => void} draw
   */
  #fill(row, tag, draw) {
    while (row.cells.length > this.#columns.length) row.deleteCell(-1);
    this.#columns.forEach((column, at) => {
      const cell = row.cells[at] ?? row.appendChild(h(tag));
      if (cell.className !== (column.className ?? "")) cell.className = column.className ?? "";
      draw(cell, column, at);
    });
  }
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @returns {Column<Row>}
 */
export function figureColumn(title, value, format = count, className = "figure") {
  return { key: title, title, className, value, cell: (row) => format(value(row)) };
}

/**
 * For one of the items' own fields.
 * @template {{fields: Map<string, unknown>}} Row
 * @param {string} name
 * @param {Row[]} rows
 * @returns {Column<Row>}
 */
export function fieldColumn(name, rows) {
  const className = rows.every(({ fields }) => isNumber(fields.get(name) ?? 0))
    ? "number"
    : "datum";
  return { key: `data.${name}`, title: name, className, value: (row) => row.fields.get(name) };
}

/** @param {unknown} value @returns {value is number} */
function isNumber(value) {
  return typeof value === "number" || typeof value === "bigint";
}

/** Numbers come before text, and gaps last either way. @param {unknown} a @param {unknown} b @param {number} sign */
function compare(a, b, sign) {
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  if (isNumber(a) && isNumber(b)) return sign * (Number(a > b) - Number(a < b));
  return (
    sign * (Number(isNumber(b)) - Number(isNumber(a)) || collator.compare(asText(a), asText(b)))
  );
}
