// Numbers, times and text as people read them.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rough = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const fine = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const full = new Intl.NumberFormat("en", { maximumSignificantDigits: 14 });
const odds = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 6 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @type {[number, string][]} */
const UNITS = [
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
];

/** @param {number} number */
export const count = (number) => whole.format(number);

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** A number of any size that need not be whole. @param {number} number */
export function amount(number) {
  const size = Math.abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return number.toExponential(2);
  return (size < 1000 ? fine : whole).format(number);
}

/** Less only the noise of adding floats. @param {number} number */
export const inFull = (number) => (Math.abs(number) < 1e14 ? full.format(number) : String(number));

/** An epsilon or a delta, less the noise of subtracting floats. @param {number} number */
export function privacyLoss(number) {
  const rounded = Number(number.toPrecision(10));
  return rounded > 0 && rounded < 1e-3 ? rounded.toExponential() : full.format(rounded);
}

/** A fraction that was chosen, so none of its digits is dropped. @param {number} fraction */
export const chance = (fraction) => odds.format(fraction);

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${count(bytes / 1024)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number | null} perSecond */
export function rate(perSecond) {
  if (perSecond === null) return "–";
  return perSecond > 0 ? `${rough.format(perSecond)}/s` : "idle";
}

/** @param {number | null} number */
export function decimal(number) {
  if (number === null) return "–";
  return number && Math.abs(number) < 0.0005 ? number.toExponential(0) : number.toFixed(3);
}

/** @param {number | null} share */
export function percent(share) {
  if (share === null) return "–";
  return share > 0 && share < 0.0001 ? "<0.01%" : `${(100 * share).toFixed(share < 0.01 ? 2 : 1)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return seconds === size ? unit : `${seconds / size} ${unit}s`;
}

/** @param {number} seconds since 1970 */
export function moment(seconds) {
  const date = new Date(1000 * seconds);
  return (date.toDateString() === new Date().toDateString() ? clock : calendar).format(date);
}

/** @param {unknown} value @param {number} [indent] */
export function asJson(value, indent) {
  return JSON.stringify(
    value,
    (_, each) => (typeof each === "bigint" ? JSON.rawJSON(String(each)) : each),
    indent,
  );
}

/** @param {unknown} value @param {number} most characters */
export function asText(value, most = 400) {
  const text = typeof value === "string" ? value : value == null ? "" : asJson(value);
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
