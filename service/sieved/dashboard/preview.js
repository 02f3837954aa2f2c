// A summary at a glance: its map and its first few exemplars.

import { read } from "./api.js";
import { h, hint, show } from "./dom.js";
import { percent } from "./format.js";
import { caption } from "./items.js";
import { describe, ranked } from "./objectives.js";
import { badge, Seats } from "./seats.js";
import { StreamMap } from "./stream-map.js";

const SHOWN = 3;

export class Preview {
  #gone = new AbortController();
  #about = hint();
  #first = h("ul", { className: "lines" });
  #drawn = "";
  #seats = new Seats();
  /** @type {Api.Summary | undefined} */ #summary;
  #map;
  #reducer;

  /** @param {import("./kinds.js").Reducer} reducer @param {AbortSignal} signal */
  constructor(reducer, signal) {
    const { name, link } = reducer;
    this.#reducer = reducer;
    this.#map = new StreamMap(
      AbortSignal.any([signal, this.#gone.signal]),
      () => this.#summary,
      () => (location.hash = link),
    );
    const head = h("header", {}, h("h2", {}, h("a", { href: link }, name)), this.#about);
    this.element = h(
      "section",
      { className: "card preview", ariaLabel: name },
      head,
      this.#map.element,
      this.#first,
    );
  }

  /** @param {Api.SummaryOutline} outline */
  async update({ version, value }) {
    if (this.#drawn === `${version} ${value}`) return;
    /** @type {[Api.Summary, Api.Map]} */
    const [summary, map] = await Promise.all([
      read(this.#reducer.path, { signal: this.#map.signal }),
      this.#map.fetch(this.#reducer),
    ]);
    this.#summary = summary;
    const items = ranked(summary);
    const seats = this.#seats.assign(items);
    await this.#map.draw(map, this.#seats);
    show(this.#about, describe(summary.spec));
    const lines = items
      .slice(0, SHOWN)
      .map((item, at) =>
        h(
          "li",
          {},
          badge(seats[at] ?? 0),
          h("span", { className: "line" }, caption(item, summary)),
          h(
            "span",
            { className: "figure" },
            percent(item.share),
            h("span", { className: "muted" }, " of the stream"),
          ),
        ),
      );
    show(this.#first, ...lines);
    this.#drawn = `${version} ${value}`;
  }

  end() {
    this.#gone.abort();
  }
}
