// Saving a reducer's views as files.

import { send, sentence } from "./api.js";
import { button, h } from "./dom.js";
import { tell } from "./forms.js";

/** @param {string} label @param {import("./kinds.js").Reducer} reducer @param {string} below its path @param {string} extension */
export function downloadButton(label, { path, name }, below, extension) {
  return button(label, () => download(path + below, `${name}.${extension}`));
}

/** A plain link would not carry the key. @param {string} path @param {string} fileName */
async function download(path, fileName) {
  try {
    const href = URL.createObjectURL(await (await send(path)).blob());
    h("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    tell("The download failed", h("p", { className: "error" }, sentence(error)));
  }
}
