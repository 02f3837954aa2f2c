// The value over time, and who came and went.

import { read } from "./api.js";
import { card, h, hint, show } from "./dom.js";
import { count, moment } from "./format.js";
import { caption } from "./items.js";
import { meaningOfValue } from "./objectives.js";
import { AXIS, Chart } from "./plotly.js";

const SHOWN_CHANGES = 40;
const LINE = "#6e6ade";

/** @param {import("./kinds.js").Reducer} reducer @param {() => Api.Summary | undefined} latest @param {import("./live.js").Live} live */
export function historyCards(reducer, latest, live) {
  const chart = new Chart("value", "The summary's value over time", live.signal);
  const [meaning, changes] = [
    hint(),
    h("ul", { className: "lines changes", tabIndex: 0, ariaLabel: "Newest first" }),
  ];
  live.onChange(400, async () => {
    /** @type {Api.History | undefined} */
    const history = latest() && (await read(`${reducer.path}/history`, { signal: live.signal }));
    const summary = latest();
    if (!history || !summary) return;
    show(meaning, meaningOfValue(summary.spec.objective));
    show(changes, ...changeLines(history.changes, summary));
    await drawValues(chart, history.points);
  });
  return [
    card("Value over time", [], chart.element, meaning),
    card("Arrivals and departures", [], changes),
  ];
}

/** @param {Chart} chart @param {Api.History["points"]} points */
function drawValues(chart, points) {
  const trace = {
    x: points.map((each) => new Date(1000 * each.time)),
    y: points.map((each) => each.value),
    text: points.map((each) => `after ${count(each.seen)} items`),
    mode: points.length < 20 ? "lines+markers" : "lines",
    line: { color: LINE, width: 2 },
    hovertemplate: "%{y:.3f} %{text}<extra></extra>",
  };
  // A span of moments would be labelled in milliseconds.
  const [first = 0, last = 0] = [points[0]?.time, points.at(-1)?.time];
  const range =
    last - first < 10 ? [new Date(1000 * (first - 5)), new Date(1000 * (last + 5))] : undefined;
  // Zoomed in any further, noise would look like change.
  const [low, high] = [Math.min(...trace.y), Math.max(...trace.y)];
  const margin = Math.max(0.08 * (high - low), 0.02 * Math.abs(high)) || 1;
  const level = [low - margin, high + margin];
  const tickformat = last - first < 86400 ? "%H:%M:%S" : "%b %d %H:%M";
  return chart.draw([trace], {
    xaxis: { ...AXIS, range, tickformat, nticks: 5, showgrid: false },
    yaxis: { ...AXIS, nticks: 5, range: level },
    hovermode: "x",
  });
}

/** @param {Api.History["changes"]} changes @param {Api.Summary} summary */
function changeLines(changes, summary) {
  // The history of a window holds no data, but what is still kept may be shown.
  const kept = new Map(summary.items.map((item) => [item.position, item.data]));
  return changes
    .slice(-SHOWN_CHANGES)
    .reverse()
    .map(({ event, time, id, position, data }) =>
      h(
        "li",
        {},
        h("span", { className: `tag ${event}` }, event === "arrival" ? "in" : "out"),
        h(
          "span",
          { className: "line" },
          caption(
            { id, data: data ?? (position === null ? null : kept.get(position)) ?? null },
            summary,
          ),
        ),
        h("time", { className: "muted figure" }, moment(time)),
      ),
    );
}
