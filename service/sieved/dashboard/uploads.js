// Uploads and their progress. They go on while the user moves between pages.

import { Problem, sentence } from "./api.js";
import { button, find, h, hint, show } from "./dom.js";
import { FileSender } from "./file-sender.js";
import { count, counted } from "./format.js";
import { ask, choice, field, pair } from "./forms.js";

const DONE_MS = 10_000;
const FOUND = "Find out";
/** @type {Record<string, string>} */
const FORMATS = {
  text: "Lines of text",
  csv: "CSV",
  tsv: "TSV",
  jsonl: "JSON Lines",
  json: "JSON",
  npy: ".npy",
  parquet: "Parquet",
  arrow: "Arrow",
};
/** @type {[string, string, Record<string, string>][]} */
const READINGS = [
  ["format", "Format", { "": FOUND, ...FORMATS }],
  [
    "charset",
    "Encoding",
    {
      "": "UTF-8",
      "windows-1252": "Windows-1252",
      "utf-16": "UTF-16",
      shift_jis: "Shift JIS",
      gb18030: "GB18030",
    },
  ],
  [
    "delimiter",
    "Delimiter",
    { "": FOUND, comma: "Comma", semicolon: "Semicolon", tab: "Tab", pipe: "Bar" },
  ],
  ["decimal", "Decimal mark", { "": FOUND, point: "Point", comma: "Comma" }],
  ["header", "Header", { "": "It has one", false: "It has none" }],
];

let queue = Promise.resolve(); // one at a time, so that files keep their order

addEventListener("beforeunload", (event) => {
  if (document.querySelector("#uploads progress")) event.preventDefault();
});

/** @param {import("./kinds.js").Reducer} reducer @param {File} file */
export function upload(reducer, file) {
  const sender = new FileSender(reducer, file);
  const [status, buttons] = [h("div", { role: "status" }), h("footer")];
  const element = h(
    "section",
    { className: "card", ariaLabel: `Upload of ${file.name}` },
    h("h2", {}, `${file.name} → ${reducer.name}`),
    status,
    buttons,
  );
  const close = button("Close", () => element.remove(), "quiet");

  /** @param {Record<string, string>} [reading] */
  const start = (reading = sender.reading) => {
    const [stop, progress, text] = [
      new AbortController(),
      h("progress", { ariaLabel: "Sent" }),
      hint("Waiting…"),
    ];
    const stopper = button("Stop", () => stop.abort(), "quiet");
    /** @param {number | null} part */
    const onProgress = (part) => {
      stopper.hidden = part === 1;
      if (part === null || part === 1) progress.removeAttribute("value");
      else progress.value = part;
      show(
        text,
        part === null
          ? "No answer yet. Trying again…"
          : part < 1
            ? `${Math.floor(100 * part)}% sent`
            : reducer.kind.intake?.working,
      );
    };
    sender.reading = reading;
    status.replaceChildren(progress, text);
    buttons.replaceChildren(stopper);
    queue = queue
      .then(() => sender.send(onProgress, stop.signal))
      .then(succeed, (error) => fail(stop.signal.aborted ? "stopped" : error));
  };

  /** @param {Api.IngestedFile} reply */
  const succeed = ({ ingested, skipped, errors, format }) => {
    const added = `Added ${counted(ingested, "item")}${skipped ? `, and skipped ${count(skipped)}` : ""}.`;
    const notes = [
      `Format: ${FORMATS[format]}`,
      ...(errors ?? []).slice(0, 3).map((each) => each.cause),
    ];
    status.replaceChildren(
      h("p", { className: ingested ? "success" : "warning" }, added),
      ...notes.map((note) => hint(sentence(note))),
    );
    buttons.replaceChildren(close);
    if (ingested && !skipped) setTimeout(() => element.remove(), DONE_MS);
  };

  /** @param {unknown} error */
  const fail = (error) => {
    const outcome = sender.isInDoubt
      ? "Some or all of it may have gone in. Trying again here counts nothing twice."
      : "Nothing was added.";
    status.replaceChildren(h("p", { className: "error" }, sentence(error)), hint(outcome));
    const isRefused =
      error instanceof Problem && [415, 422].includes(error.status) && !sender.isInDoubt;
    const maySkip = isRefused && error.item !== undefined && !sender.reading.on_error;
    buttons.replaceChildren(close);
    if (maySkip)
      buttons.append(
        button("Skip bad items", () => start({ ...sender.reading, on_error: "skip" })),
      );
    if (isRefused)
      buttons.append(button("Read it another way…", () => askHowToRead(sender.reading, start)));
    else buttons.append(button("Try again", () => start()));
  };

  find("#uploads").append(element);
  start();
}

/** @param {Record<string, string>} former @param {(reading: Record<string, string>) => void} start */
function askHowToRead(former, start) {
  const choices = READINGS.map(([name, label, labels]) => ({
    name,
    label,
    select: Object.assign(choice(labels), { value: former[name] ?? "" }),
  }));
  const submit = () =>
    start(
      Object.fromEntries(
        choices
          .filter(({ select }) => select.value)
          .map(({ name, select }) => [name, select.value]),
      ),
    );
  ask(
    "How is the file written?",
    "Upload",
    submit,
    pair(...choices.map(({ label, select }) => field(label, select))),
  );
}

/** @param {import("./kinds.js").Reducer} reducer @param {string} label */
export function chooseFiles(reducer, label, className = "") {
  const choose = () => {
    const onchange = () => [...(picker.files ?? [])].forEach((file) => upload(reducer, file));
    const picker = h("input", { type: "file", multiple: true, onchange });
    picker.click();
  };
  return button(label, choose, `${className} writes`);
}
