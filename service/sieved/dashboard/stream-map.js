// The sampled stream on a plane, with the exemplars on it.

import { read } from "./api.js";
import { h, hint, show } from "./dom.js";
import { percent } from "./format.js";
import { caption } from "./items.js";
import { AXIS, Chart, GREY } from "./plotly.js";
import { colourOf, keyOf, MOST_NUMBERED, seatMarkers } from "./seats.js";

export class StreamMap {
  /** @type {Api.Map | undefined} */ #map;
  #extent = { x: [0, 0], y: [0, 0] };
  #pointed = hint();
  #chart;
  #latest;
  #open;

  /**
   * @param {AbortSignal} signal
   * @param {() => Api.Summary | undefined} latest
   * @param {(item: Api.Exemplar) => void} open
   */
  constructor(signal, latest, open) {
    this.#latest = latest;
    this.signal = signal;
    this.#open = open;
    this.#chart = new Chart("map", "A map of the sampled stream, with the exemplars on it", signal);
    this.element = h("div", { className: "stream-map" }, this.#chart.element, this.#pointed);
    this.#listen();
  }

  /** @param {import("./kinds.js").Reducer} reducer @returns {Promise<Api.Map>} */
  fetch(reducer) {
    return read(`${reducer.path}/map`, { signal: this.signal });
  }

  /** @param {Api.Map} map @param {import("./seats.js").Seats} seats */
  async draw(map, seats) {
    this.#map = map;
    const { points, exemplars } = map;
    const numbers = seats.assign(exemplars);
    const isNumbered = exemplars.length <= MOST_NUMBERED;
    const colours = numbers.map(colourOf);
    /** @param {{x: number, y: number}[]} spots */
    const at = (spots) => ({
      x: spots.map((each) => each.x),
      y: spots.map((each) => each.y),
      hoverinfo: "none",
    });
    const stream = {
      ...at(points),
      mode: "markers",
      marker: {
        size: 4,
        color: isNumbered ? points.map((each) => `${colours[each.nearest]}a0`) : `${GREY}a0`,
      },
    };
    const kept = { ...at(exemplars), ...seatMarkers(numbers) };
    await this.#chart.draw([stream, kept], {
      xaxis: this.#axis("x", map),
      yaxis: this.#axis("y", map),
    });
  }

  /** True coordinates keep their range while it fits, so that drift shows as movement. */
  #axis(/** @type {"x" | "y"} */ name, /** @type {Api.Map} */ { is_exact, points, exemplars }) {
    const values = [...points, ...exemplars].map((each) => each[name]);
    if (!is_exact || !values.length) return { ...AXIS, visible: false };
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const [wasLow = 0, wasHigh = 0] = this.#extent[name];
    const [from, to] = [Math.min(low, wasLow), Math.max(high, wasHigh)];
    const fits = wasLow < wasHigh && to - from <= 4 * (high - low);
    const [start = 0, end = 0] = (this.#extent[name] = fits ? [from, to] : [low, high]);
    const margin = 0.06 * (end - start) || 1;
    return { ...AXIS, range: [start - margin, end + margin] };
  }

  #listen() {
    /** @param {Plotly.Pointer} pointer */
    const itemAt = ({ points: [{ curveNumber, pointIndex }] }) => {
      const index = curveNumber ? pointIndex : (this.#map?.points[pointIndex]?.nearest ?? -1);
      const spot = this.#map?.exemplars[index];
      return spot && this.#latest()?.items.find((each) => keyOf(each) === keyOf(spot));
    };
    this.#chart.listen({
      plotly_hover: (pointer) => {
        const [item, summary] = [itemAt(pointer), this.#latest()];
        const lead = pointer.points[0].curveNumber ? percent(item?.share ?? null) : "Nearest to";
        show(this.#pointed, item && summary && `${lead} · ${caption(item, summary)}`);
      },
      plotly_unhover: () => show(this.#pointed),
      plotly_click: (pointer) => {
        const item = itemAt(pointer);
        if (item) this.#open(item);
      },
    });
  }
}
