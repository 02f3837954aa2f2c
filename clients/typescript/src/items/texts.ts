/** The body formats that are text. */

import { RawBody } from "../http/body.js";
import { isPlain, toJson } from "../json.js";
import { randomToken } from "../random.js";
import { packed, withVectorReplaced } from "./vectors.js";
import type { Layout, NarrowWriter, Writer } from "./writer.js";

const NOT_ASCII = /[^ -~]/;
// In lines, these would be dropped, split or replaced.
const NOT_A_LINE = /^[\0- ]*$|^\ufeff|[\n\r\p{Surrogate}]/u;
const PLAIN_LINE = /^[!-~][ -~]*$/;
const encoder = new TextEncoder();

abstract class Pieces {
  protected readonly pieces: string[] = [];
  #bytes = 1;

  protected addPiece(text: string, mostBytes: number, ownBytes = bytesOf(text)): boolean {
    const bytes = this.#bytes + ownBytes + 1;
    if (bytes > mostBytes) return false;
    this.pieces.push(text);
    this.#bytes = bytes;
    return true;
  }
}

export class LinesWriter extends Pieces implements NarrowWriter {
  takes(item: unknown): boolean {
    return isPlainLine(item) || (typeof item === "string" && !NOT_A_LINE.test(item));
  }

  add(line: string, mostBytes: number): boolean {
    return this.addPiece(line, mostBytes);
  }

  addRun(items: unknown[], mostBytes: number): boolean {
    if (!items.every(isPlainLine)) return false;
    const text = items.join("\n");
    return this.addPiece(text, mostBytes, text.length);
  }

  items(): string[] {
    return this.pieces.flatMap((piece) => piece.split("\n"));
  }

  body(): RawBody {
    return new RawBody(this.pieces.join("\n"), "text/plain");
  }
}

export class JsonWriter extends Pieces implements Writer {
  readonly #standIn = randomToken();

  constructor(private readonly layout: Layout) {
    super();
  }

  add(item: unknown, mostBytes: number): boolean {
    const { vectorField } = this.layout;
    if (vectorField === undefined) return this.addPiece(toJson(item), mostBytes);
    // The base64 goes in afterwards, as scanning it for escapes takes longer than making it.
    let base64 = this.#standIn;
    const text = toJson(
      withVectorReplaced(item, vectorField, (vector) => {
        base64 = packed(vector);
        return this.#standIn;
      }),
    );
    const bytes = bytesOf(text) - this.#standIn.length + base64.length;
    return this.addPiece(
      text.replace(this.#standIn, () => base64),
      mostBytes,
      bytes,
    );
  }

  addRun(items: unknown[], mostBytes: number): boolean {
    const { vectorField: field } = this.layout;
    const hasVector = (item: unknown) =>
      field !== undefined && withVectorReplaced(item, field, () => "") !== item;
    if (this.#isByLine || items.some(hasVector) || !isPlain(items)) return false;
    return this.addPiece(JSON.stringify(items).slice(1, -1), mostBytes);
  }

  /** A JSON list that begins with a number would be read as one vector or edge. */
  get #isByLine(): boolean {
    return this.layout.fields !== "one" && /^[-\d]/.test(this.pieces[0] ?? "");
  }

  body(): RawBody {
    return this.#isByLine
      ? new RawBody(this.pieces.join("\n"), "application/x-ndjson")
      : new RawBody(`[${this.pieces.join()}]`, "application/json");
  }
}

function isPlainLine(item: unknown): boolean {
  return typeof item === "string" && PLAIN_LINE.test(item);
}

function bytesOf(text: string): number {
  return NOT_ASCII.test(text) ? encoder.encode(text).length : text.length;
}
