// Entering a key, and for the admin choosing a tenant.

import { access, headersOf, isRemembered, Problem, send, setAccess } from "./api.js";
import { button, card, h, hint } from "./dom.js";
import { closer, dialog, field, form } from "./forms.js";

/** @param {() => void} restart @param {import("./dom.js").Child[]} otherButtons */
function keyForm(restart, ...otherButtons) {
  const key = h("input", {
    type: "password",
    autocomplete: "off",
    autofocus: true,
    value: access.key ?? "",
  });
  const tenant = h("input", { placeholder: "default", value: access.tenant ?? "" });
  const remember = h("input", { type: "checkbox", checked: isRemembered() });
  const submit = async () => {
    const chosen = { key: key.value.trim(), tenant: tenant.value.trim() };
    await send("v1/about", { headers: headersOf(chosen) }).catch((error) => {
      const isUnknown = error instanceof Problem && error.status === 401;
      throw isUnknown
        ? new Error(chosen.key ? "the server does not know that key" : "enter a key")
        : error;
    });
    setAccess(chosen, remember.checked);
    restart();
  };
  const fields = [
    field("Key", key),
    field("Tenant", tenant, "Only for the admin. Any other key has its own tenant."),
    h("label", { className: "check" }, remember, "Remember it in this browser"),
  ];
  return form("Continue", submit, fields, ...otherButtons);
}

/** @param {() => void} restart */
export function keyPage(restart) {
  const why = access.key && h("p", { className: "error" }, "The key in use is no longer accepted.");
  const where = hint(
    "Use a tenant's key, or the admin's: that is ",
    h("code", {}, "SIEVED_ADMIN_KEY"),
    ", or the one that the server printed at its first start.",
  );
  return h(
    "div",
    { className: "narrow" },
    card("This server needs a key", [], why, where, keyForm(restart)),
  );
}

/** @param {() => void} restart */
export function changeKey(restart) {
  const forget = () => {
    setAccess({}, false);
    restart();
  };
  dialog(
    "Key and tenant",
    keyForm(restart, access.key && button("Forget key", forget), closer("Cancel")),
  );
}
