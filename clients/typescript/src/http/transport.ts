/** Makes the calls of the OpenAPI file, by their operation ids. */

import { routes } from "../generated/routes.js";
import { parseJson, toJson } from "../json.js";
import type { Operation, QueryOf, ReplyTo } from "../types.js";
import { baseOf, pathOf, queryOf } from "./address.js";
import { Attempt } from "./attempt.js";
import type { RawBody } from "./body.js";
import { headerValue, type Identity, identityHeaders } from "./headers.js";
import { refusalOf } from "./refusals.js";
import { retrying, type RetryOptions } from "./retries.js";

/** Every call takes these. */
export interface CallOptions extends RetryOptions {
  /** For each try. Default: 60,000. */
  timeoutMs?: number | undefined;
}

export interface ClientOptions extends Identity, Omit<CallOptions, "signal"> {
  /** In place of the global one, as for a proxy or for tracing. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface Call<Id extends Operation> {
  path?: Record<string, unknown>;
  query?: QueryOf<Id>;
  headers?: Record<string, string>;
  json?: object;
  body?: RawBody;
  idempotencyKey?: string;
  /** For a POST that is safe to repeat without a key. */
  isRepeatable?: boolean;
  /** Goes on trying at an address that has never answered. */
  expectsSilence?: boolean;
}

type Read<T> = (response: Response, attempt: Attempt) => Promise<T>;

// Not DELETE: a repeat could remove what someone has made under that name since.
const REPEATABLE_METHODS = ["GET", "PUT", "PATCH"];

export class Transport {
  readonly address: string;
  // Private in earnest, so that printing a client does not show its key.
  readonly #identity: Record<string, string>;
  readonly #defaults: ClientOptions;
  #hasEverAnswered = false;
  #hasEverServed = false;

  constructor(address: string | URL, options: ClientOptions) {
    this.address = baseOf(address);
    this.#identity = identityHeaders(options);
    this.#defaults = { ...options };
  }

  json<Id extends Operation>(id: Id, call: Call<Id>, options?: CallOptions): Promise<ReplyTo<Id>> {
    return this.open(id, call, options, wholly(jsonIn)) as Promise<ReplyTo<Id>>;
  }

  /** The reply and its ETag. There is no reply if `If-None-Match` had that tag. */
  tagged<Id extends Operation>(
    id: Id,
    call: Call<Id>,
    options?: CallOptions,
  ): Promise<[ReplyTo<Id> | undefined, string | null]> {
    return this.open(
      id,
      call,
      options,
      wholly(async (response) => [
        (await jsonIn(response)) as ReplyTo<Id> | undefined,
        response.headers.get("ETag"),
      ]),
    );
  }

  bytes<Id extends Operation>(
    id: Id,
    call: Call<Id>,
    options?: CallOptions,
  ): Promise<Uint8Array<ArrayBuffer>> {
    return this.open(id, call, options, wholly(bytesIn));
  }

  /** `read` is part of the try, so a reply that is cut off is tried again. It must end the try. */
  async open<Id extends Operation, T>(
    id: Id,
    call: Call<Id>,
    options: CallOptions = {},
    read: Read<T>,
  ): Promise<T> {
    const [method, template] = routes[id];
    const url = this.address + pathOf(template, call.path) + queryOf(call.query);
    // A redirect that was followed would turn a POST into a GET, and lose its items.
    // "manual" lets us name the cause, but makes Node copy the body.
    const redirect = call.body && this.#hasEverServed ? "error" : "manual";
    const request = { method, redirect, ...this.#contentOf(call) } as const;
    const { fetch: send = fetch, ...defaults } = this.#defaults;
    const timeoutMs = options.timeoutMs ?? defaults.timeoutMs ?? 60_000;

    const tryOnce = async () => {
      const attempt = new Attempt(this.address, timeoutMs, options.signal);
      try {
        return await attempt.wait(async () => {
          const response = await send(url, { ...request, signal: attempt.signal });
          this.#hasEverAnswered = true;
          this.#hasEverServed ||= response.ok;
          const isUnchanged = response.status === 304 && call.headers?.["If-None-Match"];
          if (!response.ok && !isUnchanged) throw refusalOf(response, await response.text());
          return read(response, attempt);
        });
      } catch (error) {
        attempt.abandon();
        throw error;
      }
    };
    return retrying(tryOnce, {
      signal: options.signal,
      retryForMs: options.retryForMs ?? defaults.retryForMs,
      onRetry: options.onRetry ?? defaults.onRetry,
      isRepeatable:
        REPEATABLE_METHODS.includes(method) || !!(call.idempotencyKey ?? call.isRepeatable),
      trustsAddress: () => this.#hasEverAnswered || !!call.expectsSilence,
    });
  }

  #contentOf({ json, body, idempotencyKey, headers: own }: Omit<Call<Operation>, "query">) {
    const headers = { ...this.#identity, ...own };
    if (json ?? body) headers["Content-Type"] = body?.contentType ?? "application/json";
    if (idempotencyKey !== undefined) {
      headers["Idempotency-Key"] = headerValue(idempotencyKey, "an idempotency key");
    }
    return { headers, body: json ? toJson(json) : ((body?.content ?? null) as BodyInit | null) };
  }
}

function wholly<T>(read: (response: Response) => Promise<T>): Read<T> {
  return (response, attempt) => read(response).finally(() => attempt.finish());
}

async function bytesIn(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await response.arrayBuffer());
}

async function jsonIn(response: Response): Promise<unknown> {
  const text = await response.text();
  try {
    return [204, 304].includes(response.status) ? undefined : parseJson(text);
  } catch {
    throw refusalOf(response, "");
  }
}
