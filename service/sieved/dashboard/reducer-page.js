// What the live page of any reducer has: its title, figures and actions, and any files dropped on it.

import { actionsOn } from "./actions.js";
import { Problem, read } from "./api.js";
import { button, emptyState, h, hint, show } from "./dom.js";
import { acceptDrops } from "./dropping.js";
import { count, rate } from "./format.js";
import { listLink } from "./kinds.js";
import { Rate } from "./rate.js";
import { upload } from "./uploads.js";

/** @typedef {import("./live.js").Live} Live */

/**
 * @template {import("./actions.js").View & {seen?: number}} View
 * @param {import("./kinds.js").Reducer} reducer
 * @param {Live} live
 * @param {object} parts
 * @param {HTMLElement} parts.content
 * @param {(view: View | undefined) => void} parts.update with nothing while it does not exist
 * @param {(view: View) => string} parts.describe
 * @param {(view: View) => Record<string, string>} parts.figures beside its count and rate, if it tells them
 * @param {HTMLElement[]} [parts.downloads] beside its view and its snapshot
 * @param {() => string} [parts.query] for its view
 */
export function reducerPage(reducer, live, parts) {
  const { kind, name, path } = reducer;
  /** @type {View | undefined} */
  let view;
  const [about, figures, meter] = [hint(), h("dl", { className: "figures" }), new Rate()];
  const resume = () => live.pause(false);
  const actions = h(
    "div",
    { className: "actions" },
    pauseButton(kind.noun, live),
    ...actionsOn(reducer, () => view, resume, parts.downloads),
  );
  const content = h("div", { className: "stack", hidden: true }, figures, parts.content);
  const missing = h(
    "div",
    { className: "card", hidden: true },
    emptyState(
      `There is no ${kind.noun} of this name`,
      hint("It may have been deleted, or belong to another tenant."),
    ),
  );

  const showFigures = () => {
    if (!view) return;
    const { seen } = view;
    const flow = seen !== undefined && { "Items seen": count(seen), Rate: rate(meter.note(seen)) };
    show(
      figures,
      ...Object.entries({ ...flow, ...parts.figures(view) }).map(([title, text]) =>
        h("div", {}, h("dt", {}, title), h("dd", {}, text)),
      ),
    );
  };
  void live.every(1000, showFigures); // the rate must fall while nothing changes
  live.onChange(150, async () => {
    view = await read(path + (parts.query?.() ?? ""), { signal: live.signal }).catch((error) => {
      if (!(error instanceof Problem && [404, 422].includes(error.status))) throw error;
    });
    content.hidden = actions.hidden = !view;
    missing.hidden = Boolean(view);
    show(about, view && parts.describe(view));
    showFigures();
    parts.update(view);
  });
  void live.follow(`${path}/events`);

  if (kind.intake)
    acceptDrops(
      `Drop files to add them to ${name}`,
      (files) => files.forEach((file) => upload(reducer, file)),
      live.signal,
    );
  const back = h("a", { href: listLink(kind), className: "back" }, `← ${kind.title}`);
  const title = h("div", {}, back, h("h1", {}, name), about);
  return h(
    "div",
    { className: "stack" },
    h("header", { className: "page-head" }, title, actions),
    content,
    missing,
  );
}

/** @param {string} noun @param {Live} live */
function pauseButton(noun, live) {
  const element = button("Live", () => live.pause(!live.isPaused), "live");
  live.addEventListener("wake", () => {
    element.classList.toggle("paused", live.isPaused);
    show(element, live.isPaused ? "Paused" : "Live");
  });
  element.title = `Pause or resume this page. The ${noun} goes on either way.`;
  return element;
}
