// The form that makes a reducer of any kind, and starts it with any files.

import { send, withBody } from "./api.js";
import { h } from "./dom.js";
import { capitalized } from "./format.js";
import { ask, codeBox, field } from "./forms.js";
import { Reducer } from "./kinds.js";
import { upload } from "./uploads.js";

/**
 * @param {import("./kinds.js").Kind} kind
 * @param {File[]} dropped
 * @param {object} parts
 * @param {string} parts.example a name
 * @param {HTMLElement} [parts.besideName]
 * @param {HTMLElement[]} parts.fields
 * @param {HTMLElement[]} parts.rareFields
 * @param {string} [parts.otherExample] of the spec's other fields
 * @param {() => object | Promise<object>} parts.spec
 */
export function createForm(kind, dropped, parts) {
  const { example, besideName, fields, rareFields, otherExample = '{"seed": 1}', spec } = parts;
  const name = h("input", {
    required: true,
    maxLength: 200,
    autocomplete: "off",
    placeholder: example,
    value: stem(dropped[0]),
  });
  const file = h("input", {
    type: "file",
    multiple: true,
    onchange: () => (name.value ||= stem(file.files?.[0])),
  });
  const others = codeBox({ placeholder: otherExample });

  const submit = async () => {
    const reducer = new Reducer(kind, name.value.trim());
    const files = [...dropped, ...(file.files ?? [])];
    if (reducer.name.includes("/")) throw new Error("a name cannot hold a slash");
    const whole = { ...(await spec()), ...otherFields(others.value) };
    const reply = await send(reducer.path, withBody("PUT", whole));
    const { seen } = await reply.json();
    const mayHaveItems = reply.status !== 201 && seen !== 0;
    if (mayHaveItems && files.length)
      throw new Error(
        `that ${kind.noun} exists and ${seen ? "has" : "may have"} items; choose another name, or add the file on its page`,
      );
    location.hash = reducer.link;
    for (const each of files) upload(reducer, each);
  };
  const what = dropped.length > 1 ? `${dropped.length} files` : dropped[0]?.name;
  ask(
    what ? `${kind.intake?.verb} ${what}` : `New ${kind.noun}`,
    "Create",
    submit,
    h("div", { className: besideName ? "pair" : "" }, field("Name", name), besideName),
    ...fields,
    dropped.length === 0 &&
      kind.intake &&
      field(
        "Files to start with (optional)",
        file,
        `${capitalized(kind.intake.files)}, gzipped or not.`,
      ),
    h(
      "details",
      {},
      h("summary", {}, "More options"),
      ...rareFields,
      field("Other fields of the spec, as JSON", others),
    ),
  );
}

/** @param {File} [file] */
function stem(file) {
  return file?.name.replace(/(?<=.)\.\w+(\.gz)?$/, "").slice(0, 200) ?? "";
}

/** @param {string} text */
function otherFields(text) {
  if (text.trim() && !text.trim().startsWith("{"))
    throw new Error("the other fields must be a JSON object");
  return JSON.parse(text.trim() || "{}");
}
