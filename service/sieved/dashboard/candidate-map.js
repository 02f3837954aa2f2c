// Candidates of two numbers on a plane, with one release's picks on them.

import { sentence } from "./api.js";
import { card, h, hint, show } from "./dom.js";
import { asJson, asText } from "./format.js";
import { fieldsOf } from "./items.js";
import { AXIS, Chart, GREY } from "./plotly.js";
import { seatMarkers } from "./seats.js";

/** @param {AbortSignal} signal */
export function candidateMapCard(signal) {
  const chart = new Chart("map", "A map of the candidates, with the release's picks on it", signal);
  const [pointed, legend] = [hint(), hint()];
  const element = card(
    "Candidates",
    [],
    h("div", { className: "stream-map" }, chart.element, pointed),
    legend,
  );
  let drawn = "";
  /** The data of each trace's points. @type {object[][]} */
  let data = [];

  /** @param {Plotly.Pointer} pointer */
  const point = ({ points: [{ curveNumber, pointIndex }] }) => {
    const fields = fieldsOf({ ...data[curveNumber]?.[pointIndex], vector: null });
    const values = fields.map(([, value]) => asText(value, 80));
    show(pointed, values.filter(Boolean).join(" · "));
  };
  chart.listen({ plotly_hover: point, plotly_unhover: () => show(pointed) });

  /** @param {Api.PrivateSpec} spec @param {Api.Release | undefined} release */
  const update = (spec, release) => {
    element.hidden = spec.candidates[0]?.vector.length !== 2;
    if (element.hidden) return;
    const picks = release?.items ?? [];
    data = [spec.candidates, picks.map((each) => each.data)];
    const traces = [
      { ...spots(spec.candidates), mode: "markers", marker: { size: 6, color: `${GREY}b0` } },
      { ...spots(picks), ...seatMarkers(picks.map((_, at) => at + 1)) },
    ];
    const [across = "the first number", up = "the second"] = spec.input.fields ?? [];
    show(
      legend,
      `Grey dots are candidates${release ? `, and coloured ones the picks of release ${release.number}` : ""}.`,
      ` Across is ${across}, and up is ${up}. Records are never shown.`,
    );
    if (drawn === asJson(traces)) return;
    drawn = asJson(traces);
    chart.draw(traces, { xaxis: AXIS, yaxis: AXIS }).catch((error) => {
      drawn = "";
      show(legend, sentence(error));
    });
  };
  return { element, update };
}

/** @param {{vector: number[]}[]} items */
function spots(items) {
  return {
    x: items.map(({ vector }) => vector[0]),
    y: items.map(({ vector }) => vector[1]),
    hoverinfo: "none",
  };
}
