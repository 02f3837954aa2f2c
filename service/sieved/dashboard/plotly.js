// Draws with Plotly, which reads markup in its labels. So users' text is never handed to it.

import { h } from "./dom.js";

const LIBRARY = "./plotly.min.js";
export const GREY = "#8a8fa3"; // legible on both themes

export const AXIS = { gridcolor: `${GREY}26`, zeroline: false, fixedrange: true, automargin: true };

export class Chart {
  #signal;
  #latest = 0;
  /** @type {[string, (at: Plotly.Pointer) => void][]} */ #waiting = [];

  /** @param {string} className @param {string} ariaLabel @param {AbortSignal} signal */
  constructor(className, ariaLabel, signal) {
    this.element = /** @type {Plotly.Element} */ (
      h("div", { className: `chart ${className}`, role: "img", ariaLabel })
    );
    this.#signal = signal;
    signal.addEventListener("abort", () => this.element.on && Plotly.purge(this.element));
  }

  /** From the next drawing on, as Plotly takes no listener before the first. @param {Record<string, (at: Plotly.Pointer) => void>} listeners */
  listen(listeners) {
    this.#waiting.push(...Object.entries(listeners));
  }

  /** @param {object[]} traces @param {object} layout */
  async draw(traces, layout) {
    const turn = ++this.#latest;
    await import(LIBRARY); // it is large, so the rest of the page does not wait for it
    this.#signal.throwIfAborted();
    if (turn < this.#latest) return; // imports that wait together end in any order
    const plain = {
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { family: getComputedStyle(document.body).fontFamily, size: 11, color: GREY },
      margin: { l: 4, r: 4, t: 4, b: 4 },
      showlegend: false,
      dragmode: false,
    };
    await Plotly.react(
      this.element,
      traces,
      { ...plain, ...layout },
      { displayModeBar: false, responsive: true },
    );
    for (const [event, listener] of this.#waiting.splice(0)) this.element.on?.(event, listener);
  }
}
