import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Client, ConnectionError, RawBody, TimeoutError } from "sieved-client";
import { lost, ok, scripted, silent, status } from "./support.js";

test("passing failures are retried under one idempotency key", async () => {
  const replies = [status(502), lost, silent, status(429), ok];
  const { client, requests } = scripted(replies, { timeoutMs: 50 });
  await client.summary("logs").reset();
  const keys = requests.map(({ headers }) => headers["Idempotency-Key"]);
  assert.match(keys[0], /^[0-9a-f]{32}$/);
  assert.deepEqual(
    keys,
    replies.map(() => keys[0]),
  );
});

test("Retry-After sets the pause, which an abort cuts short", async () => {
  for (const asked of ["30", new Date(Date.now() + 90_000).toUTCString()]) {
    const [stop, pauses] = [new AbortController(), []];
    const onRetry = (_, pauseMs) => {
      pauses.push(pauseMs);
      stop.abort();
    };
    const { client } = scripted([status(503, { "Retry-After": asked })], { onRetry });
    await assert.rejects(client.about({ signal: stop.signal }), { name: "AbortError" });
    assert.ok(pauses[0] >= 30_000);
  }
});

test("retries end, and an upload says what is in doubt", async () => {
  const accepted = () => Response.json({ ingested: 1 });
  const { client } = scripted([accepted, lost], { retryForMs: 200 });
  await assert.rejects(client.summary("logs").upload(["a", "b"], { batchItems: 1 }), {
    name: "ConnectionError",
    committed: 1,
    message: /the next 1 may be/,
  });
});

test("a call that is not safe to repeat is repeated only if it was turned away", async () => {
  const calls = [
    (client) => client.tenant("a").issueKey("read"),
    (client) => client.summary("a").delete(),
  ];
  for (const call of calls) {
    for (const failure of [lost, status(504)]) {
      const { client, requests } = scripted([status(429), failure, ok]);
      await assert.rejects(call(client), /may have taken effect/);
      assert.equal(requests.length, 2);
    }
  }
});

test("an address that never answered is given up, except by ready()", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const closed = `http://127.0.0.1:${server.address().port}`;
  await once(server.close(), "close");
  const isClear = (error) =>
    error instanceof ConnectionError && /ECONNREFUSED.*check the address/.test(error.message);
  await assert.rejects(new Client(closed, { retryForMs: Infinity }).about(), isClear);
  await assert.rejects(scripted([silent], { timeoutMs: 10 }).client.about(), TimeoutError);
  assert.deepEqual(await scripted([lost, lost, lost, ok]).client.ready(), {});
});

test("another site's replies do not pass for sieved's", async () => {
  for (const reply of [status(200), status(301), status(404)]) {
    const summary = scripted([reply]).client.summary("logs");
    await assert.rejects(summary.exists(), { name: "ApiError", code: "unexpected_reply" });
    await assert.rejects(summary.watch().next(), { code: "unexpected_reply" });
  }
});

test("watch resumes after the last event, and ends if the summary went meanwhile", async () => {
  const headers = { "Content-Type": "text/event-stream" };
  const events = (text) => () => new Response(text, { headers });
  const { client, requests } = scripted([
    events(': ping\n\nid: a\ndata: {"seen":1}\n\nid: cut\ndata: {"se'),
    lost,
    events('id: b\ndata: {"seen":2}\n\n'),
    () => Response.json({ code: "not_found", detail: "gone" }, { status: 404 }),
  ]);
  const seen = [];
  for await (const change of client.summary("logs").watch()) seen.push(change.seen);
  assert.deepEqual(seen, [1, 2]);
  const resumedAt = requests.map((request) => request.headers["Last-Event-ID"]);
  assert.deepEqual(resumedAt, [undefined, "a", "a", "b"]);
});

test("a redirect is never followed, before or after the address has served", async (t) => {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    const isServed = request.method === "GET";
    response.writeHead(isServed ? 200 : 302, { Location: "/elsewhere" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const client = new Client(`http://127.0.0.1:${server.address().port}`, { retryForMs: 0 });
  await assert.rejects(client.summary("logs").ingest(new RawBody("a", "text/plain")), /redirect/);
  await client.about();
  await assert.rejects(client.summary("logs").ingest(new RawBody("a", "text/plain")), /redirect/);
  assert.ok(!paths.includes("/elsewhere"));
});
