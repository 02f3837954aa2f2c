/** JSON that loses nothing in silence: the built-in rounds large integers and empties a Set. */

import { randomToken } from "./random.js";

const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const DEEPEST_CHECK = 8; // which also ends the walk around a cycle

// A bigint passes through the built-in as a string that begins with this. It is made on first
// use, as some edge runtimes give no random numbers while a module loads.
let secretMark: string | undefined;
const mark = () => (secretMark ??= randomToken());

/** An integer that a number cannot hold becomes a bigint. */
export function parseJson(text: string): unknown {
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${mark()}${token}"` : token,
  );
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark())
      ? BigInt(value.slice(mark().length))
      : value,
  );
}

/** Also takes bigints, typed arrays, Sets and Maps. What has no JSON form becomes null. */
export function toJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (isPlain(value)) return JSON.stringify(value); // a replacer is far slower
  const text = (JSON.stringify(value, replacer) as string | undefined) ?? "null";
  return text.includes(mark()) ? text.replace(new RegExp(`"${mark()}(-?\\d+)"`, "g"), "$1") : text;
}

export function isTypedArray(value: unknown): value is ArrayLike<number | bigint> {
  return ArrayBuffer.isView(value) && "length" in value;
}

/** Whether the built-in writes it as `toJson` does. */
export function isPlain(value: unknown, depth = DEEPEST_CHECK): boolean {
  if (typeof value !== "object") {
    return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  }
  if (value === null || value instanceof Date) return true;
  if (depth === 0) return false;
  if (Array.isArray(value)) return value.every((element) => isPlain(element, depth - 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  for (const name in value) {
    if (!isPlain((value as Record<string, unknown>)[name], depth - 1)) return false;
  }
  return true;
}

function replacer(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const original = this[name]; // before any toJSON, which a Buffer has
  if (typeof original === "bigint") return mark() + String(original);
  if (isTypedArray(original)) return Array.from(original);
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Error)
    return Object.assign({ name: value.name, message: value.message }, value);
  if (value instanceof Promise) throw new TypeError("a promise must be awaited first");
  if (value instanceof ArrayBuffer || value instanceof DataView || value instanceof Blob) {
    throw new TypeError("bytes have no JSON form; numbers go in a Float32Array");
  }
  return value;
}
