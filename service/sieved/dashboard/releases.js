// A private summary's releases, of which one is chosen.

import { readAll } from "./api.js";
import { card, emptyState, h, hint } from "./dom.js";
import { count, moment, privacyLoss } from "./format.js";
import { form } from "./forms.js";
import { METHODS } from "./release-form.js";
import { figureColumn, Table } from "./table.js";

/**
 * @param {import("./kinds.js").Reducer} reducer
 * @param {AbortSignal} signal
 * @param {(chosen: Api.Release | undefined) => void} showChosen the latest, until the user chooses
 */
export function releasesCard(reducer, signal, showChosen) {
  /** @type {Map<number, Api.Release>} */
  const known = new Map();
  let [released, wanted] = [0, 0];

  /** @param {Api.Release[]} releases */
  const add = (releases) => {
    for (const each of releases) known.set(each.number, each);
    const rows = [...known.values()].sort((a, b) => b.number - a.number);
    const chosen = known.get(wanted) ?? rows[0];
    table.update(columnsOf(chosen), rows);
    none.hidden = rows.length > 0;
    earlier.hidden = rows.length >= released;
    showChosen(chosen);
  };
  /** @param {Api.Release} release */
  const choose = (release) => {
    wanted = release.number;
    table.letGo();
    add([release]);
  };
  /** @param {Api.PrivateSummary} summary */
  const update = (summary) => {
    // With none in common, some may lie between, or another summary has taken the name.
    if (!summary.releases.some(({ number, time }) => known.get(number)?.time === time)) {
      known.clear();
      wanted = 0;
    }
    released = summary.released;
    add(summary.releases);
  };

  /** @type {Table<Api.Release>} */
  const table = new Table("releases", (row) => row.number, choose);
  const none = emptyState(
    "No releases yet",
    hint("A release picks the candidates that best serve the records so far, with noise."),
  );
  const addAll = async () => add(await readAll("releases", signal, reducer.path));
  const earlier = form("Show earlier releases", addAll, []);
  earlier.querySelector("button")?.classList.remove("primary");
  return { element: card("Releases", [], table.element, none, earlier), update, choose };
}

/** @param {Api.Release | undefined} chosen @returns {import("./table.js").Column<Api.Release>[]} */
function columnsOf(chosen) {
  return [
    {
      key: "number",
      title: "#",
      className: "figure",
      value: (row) => row.number,
      // The row takes the click; the button lets a keyboard make one.
      cell: (row) =>
        h(
          "button",
          {
            type: "button",
            ariaLabel: `Show release ${row.number}`,
            ariaPressed: String(row.number === chosen?.number),
          },
          count(row.number),
        ),
    },
    {
      key: "time",
      title: "Made",
      className: "terms",
      value: (row) => row.time,
      cell: (row) => moment(row.time),
    },
    { key: "method", title: "Method", className: "secondary", value: (row) => METHODS[row.method] },
    figureColumn("Epsilon", (row) => row.epsilon, privacyLoss),
    figureColumn("Delta", (row) => row.delta, privacyLoss),
  ];
}
