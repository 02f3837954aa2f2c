// What can be done to a whole reducer.

import { write } from "./api.js";
import { button, h, hint } from "./dom.js";
import { downloadButton } from "./downloads.js";
import { asJson, capitalized } from "./format.js";
import { ask, tell } from "./forms.js";
import { listLink } from "./kinds.js";
import { menu } from "./menu.js";
import { chooseFiles } from "./uploads.js";

/** @typedef {import("./kinds.js").Reducer} Reducer */
/** @typedef {{spec: object, fitted?: unknown, guarantee?: unknown}} View */

/**
 * @param {Reducer} reducer
 * @param {() => View | undefined} latest
 * @param {() => void} resume
 * @param {HTMLElement[]} downloads those of its kind
 */
export function actionsOn(reducer, latest, resume, downloads = []) {
  const { kind, name, path } = reducer;
  const reset = () =>
    ask(
      `Reset ${name}?`,
      "Reset",
      () => write("POST", `${path}/reset`).then(resume),
      hint(kind.afterReset),
    );
  const remove = async () => {
    await write("DELETE", path);
    location.hash = listLink(kind);
  };
  const specTitle = kind.showsState ? "Spec and fitted values" : "Spec";
  const spec = () => {
    const { spec, fitted, guarantee } = latest() ?? {};
    tell(specTitle, h("pre", { tabIndex: 0 }, asJson({ spec, fitted, guarantee }, 2)));
  };
  return [
    menu(
      "Download",
      ...downloads,
      downloadButton(`${capitalized(kind.noun)} as JSON`, reducer, "", "json"),
      kind.showsState && downloadButton("Snapshot", reducer, "/snapshot", "sieved"),
    ),
    menu(
      "More",
      button(specTitle, spec),
      Boolean(kind.afterReset) && button("Reset…", reset, "writes"),
      button(
        "Delete…",
        () =>
          ask(
            `Delete ${name}?`,
            "Delete",
            remove,
            hint("This cannot be undone."),
            hint(kind.afterDelete),
          ),
        "writes",
      ),
    ),
    kind.intake && chooseFiles(reducer, "Add a file", "primary"),
  ];
}
