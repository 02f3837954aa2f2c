// One exemplar in full, with what can be done to it.

import { pathOf, write } from "./api.js";
import { button, h, hint } from "./dom.js";
import { asJson, decimal, percent } from "./format.js";
import { ask, closer, dialog, form } from "./forms.js";
import { fieldsOf } from "./items.js";

/** @param {import("./kinds.js").Reducer} reducer @param {Api.Exemplar} item */
export function openExemplar(reducer, item, showsShare = true) {
  /** @param {string} collection */
  const path = (collection) => pathOf(`${reducer.path}/${collection}`, String(item.id));
  const pin = async () => {
    await write(item.pinned ? "DELETE" : "PUT", path("pinned"));
    element.close();
  };
  const erase = () => {
    element.close();
    ask(
      "Erase this item?",
      "Erase",
      () => write("DELETE", path("items")),
      hint(`Every item with the id ${item.id} leaves the summary, its sample and its history.`),
    );
  };
  const buttons = form(
    item.pinned ? "Unpin" : "Pin",
    pin,
    [],
    closer("Close"),
    button("Erase…", erase, "writes"),
  );
  buttons.querySelector(".primary")?.classList.add("writes");
  const facts = hint(
    showsShare
      ? `Stands for ${percent(item.share)} of the stream, with a gain of ${decimal(item.gain)}.`
      : `Its gain is ${decimal(item.gain)}.`,
  );
  const fields = fieldsOf(item.data).flatMap(([field, value]) => [
    h("dt", {}, field),
    h("dd", {}, typeof value === "string" ? value : asJson(value)),
  ]);
  const element = dialog(
    `Item ${item.id}`,
    facts,
    h("dl", { className: "record", tabIndex: 0 }, ...fields),
    buttons,
  );
}
