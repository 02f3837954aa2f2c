// How to feed a reducer that has seen nothing.

import { access } from "./api.js";
import { emptyState, h, hint } from "./dom.js";
import { chooseFiles } from "./uploads.js";

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {import("./kinds.js").Reducer} reducer @param {string} example an item, as JSON */
export function firstItems(reducer, example) {
  return emptyState(
    "No items yet",
    dropHint(reducer),
    chooseFiles(reducer, "Choose a file"),
    hint("Items that are sent over HTTP show here at once:"),
    curlExample(reducer, example),
  );
}

/** @param {import("./kinds.js").Reducer} reducer */
export const dropHint = ({ kind }) =>
  h("p", { className: "hint writes" }, `Drop a file on this page: ${kind.intake?.files}.`);

/** @param {import("./kinds.js").Reducer} reducer @param {string} example an item, as JSON */
export function curlExample(reducer, example) {
  const url = new URL(`${reducer.path}/items`, document.baseURI).href;
  const key = access.key ? ' \\\n  -H "Authorization: Bearer $SIEVED_KEY"' : "";
  return h("pre", { tabIndex: 0 }, `curl ${quoted(url)}${key} \\\n  --json ${quoted(example)}`);
}
