import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { test } from "node:test";
import { InputError, InvalidRequestError, Matrix, RawBody } from "sieved-client";
import { fresh, kept, range } from "./support.js";

const ROWS = range(7, (at) => [at, at * at + 0.5, -at - 1]);

function* throughOneBuffer() {
  const buffer = new Float32Array(3);
  for (const row of ROWS) {
    buffer.set(row);
    yield buffer;
  }
}

const VECTOR_SOURCES = {
  "lists of numbers": () => ROWS,
  "Float64Array rows": () => ROWS.map((row) => Float64Array.from(row)),
  "a flat matrix": () => new Matrix(Float32Array.from(ROWS.flat()), 3),
  "a generator that reuses its buffer": throughOneBuffer,
  "a Node stream": () => Readable.from(ROWS),
  "a web stream": () => ReadableStream.from(ROWS),
};

for (const [name, source] of Object.entries(VECTOR_SOURCES)) {
  test(`${name}: the vectors go in order, as .npy`, async () => {
    const { summary, sent } = await fresh();
    const totals = await summary.upload(source(), { batchItems: 3, maxWaitMs: Infinity });
    assert.deepEqual([totals.ingested, totals.seen], [7, 7]);
    assert.deepEqual(
      (await kept(summary)).map((item) => item.vector),
      ROWS,
    );
    assert.deepEqual(
      sent.map(({ type }) => type),
      range(3, () => "application/x-npy"),
    );
  });
}

test("every line of readline arrives, blank ones too", async () => {
  const { summary } = await fresh();
  const input = Readable.from(["disk full\n\nuser ", "left\r\nnaïve café\n"]);
  assert.equal((await summary.upload(createInterface({ input }))).seen, 4);
  const texts = (await kept(summary)).map((item) => item.data.text);
  assert.deepEqual(texts, ["disk full", "", "user left", "naïve café"]);
});

test("texts stay as they are, whichever format carries them", async () => {
  const texts = ["\ufeffmarked", " two\nlines", "  padded ", "plain", "a\rreturn", "\t", "\x1f"];
  const { summary, sent } = await fresh();
  for (const text of texts) assert.equal((await summary.upload([text])).ingested, 1);
  for (const item of await kept(summary)) assert.equal(item.data.text, texts[item.position]);
  const plain = sent.filter(({ type }) => type === "text/plain").map(({ body }) => body);
  assert.deepEqual(plain, ["  padded ", "plain"]);
  await assert.rejects(summary.upload(["half \ud83d"]), InvalidRequestError);
});

test("only the summary's own vector field goes as base64", async () => {
  const { summary, sent } = await fresh({ input: { type: "vector", field: "model.embedding" } });
  const item = { vector: new Float32Array([7, 8]), model: { embedding: [0.5, 1], name: "m" } };
  await summary.upload([item]);
  assert.match(sent[0].body, /"embedding":"AAAAPwAAgD8="/);
  const [{ vector, data }] = await kept(summary);
  assert.deepEqual([vector, data], [[0.5, 1], { vector: [7, 8], model: { name: "m" } }]);
  assert.deepEqual(item.model.embedding, [0.5, 1]);
});

test("bare vectors and objects mix in one batch", async () => {
  const { summary } = await fresh();
  await summary.upload([ROWS[0], ROWS[1], { id: "x", vector: ROWS[2] }, ROWS[3]]);
  assert.deepEqual(
    (await kept(summary)).map((item) => item.vector),
    ROWS.slice(0, 4),
  );
});

test("lists of integers stay tags", async () => {
  const { summary } = await fresh({ input: "tags" });
  await summary.upload([[1, 16_777_217], new Set([3])]);
  assert.deepEqual(
    (await kept(summary)).map((item) => item.data.tags),
    [[1, 16_777_217], [3]],
  );
});

test("dates, bigints, Maps and gaps keep their meaning", async () => {
  const { summary } = await fresh();
  const [id, text] = [2n ** 62n + 1n, 'quoted ":12345678901234567890,'];
  const more = { at: new Date(0), by: new Map([["a", 1]]), gap: NaN, none: undefined };
  await summary.upload([{ id, text, ...more }]);
  const [item] = await kept(summary);
  assert.deepEqual(item.data, {
    id,
    text,
    at: "1970-01-01T00:00:00.000Z",
    by: { a: 1 },
    gap: null,
  });
  assert.equal((await summary.erase(item.id)).erased, 1);
});

const BAD_VECTORS = [
  [NaN, 1],
  [1, undefined],
  [null, 1],
  ["1", 2],
  [1e39, 1],
  [1],
  [],
  undefined,
  5,
];

test("a bad vector is named by its place in the whole input", async () => {
  const { summary } = await fresh();
  for (const bad of BAD_VECTORS.flatMap((vector) => [vector, { vector }])) {
    const items = [...range(5, (at) => [at, 1]), bad, [9, 9]];
    await assert.rejects(summary.upload(items, { batchItems: 2, maxWaitMs: Infinity }), (error) => {
      assert.ok(error instanceof InvalidRequestError);
      assert.match(error.stack, new RegExp(`item 5\\b.*${error.committed} items were committed`));
      return error.item === 5 && error.committed === 4;
    });
  }
});

test("skipped items are named by their place in the whole input", async () => {
  const { summary } = await fresh();
  const items = BAD_VECTORS.flatMap((bad, at) => [[at, 1], bad]);
  for (const batchItems of [1, 5]) {
    const totals = await summary.upload(items, { batchItems, onError: "skip" });
    assert.deepEqual([totals.ingested, totals.skipped], [9, 9]);
    assert.deepEqual(
      totals.errors.map(({ item }) => item),
      range(9, (at) => 2 * at + 1),
    );
  }
});

test("what is no collection of items is refused before any is sent", async () => {
  const { summary, sent } = await fresh();
  const bytes = Buffer.from("a,b\n1,2\n");
  const chunks = [Readable.from([bytes], { objectMode: false }), new Blob([bytes]).stream()];
  const singles = ["text", { text: "a" }, [1, 2], new Float32Array(4), null, Promise.resolve([])];
  for (const wrong of [...singles, ...chunks, bytes, new RawBody(bytes, "text/csv")]) {
    await assert.rejects(summary.upload(wrong), InputError);
  }
  assert.throws(() => new Matrix([1, 2, 3], 2), InputError);
  assert.deepEqual(sent, []);
});

test("the items before one that cannot be sent are committed", async () => {
  const { summary } = await fresh();
  const items = ["one", "two", { text: "three", vector: Promise.resolve([1]) }];
  await assert.rejects(summary.upload(items), { name: "InputError", item: 2, committed: 2 });
});

test("a source's own error comes through, after its items", async () => {
  const { summary } = await fresh();
  const failure = new Error("the disk failed");
  async function* failing() {
    yield "one";
    throw failure;
  }
  await assert.rejects(summary.upload(failing()), (error) => error === failure);
  assert.equal((await summary.read()).seen, 1);
});

test("batches are bounded in bytes, and progress adds up", async () => {
  const makers = [() => "é".repeat(40), (at) => [at, 1, 2], (at) => ({ vector: [at, 1] })];
  for (const make of makers) {
    const { summary, sent } = await fresh();
    const progress = [];
    const onProgress = ({ ingested, total }) => progress.push([ingested, total]);
    await summary.upload(range(50, make), { batchBytes: 400, onProgress });
    assert.ok(sent.length > 1 && sent.every(({ body }) => Buffer.byteLength(body) <= 400));
    assert.deepEqual([progress.length, progress.at(-1)], [sent.length, [50, 50]]);
  }
});

test("an array goes in the same bodies as its items one by one", async () => {
  const odd = [
    "two\nlines",
    "",
    "é",
    { text: "a", id: 2n ** 60n },
    { text: "b", by: new Set([1]) },
  ];
  const makers = [
    (at) => `line ${at}`,
    (at) => (at % 40 === 39 ? odd[((at + 1) / 40) % odd.length] : `line ${at}`),
    (at) => ({ id: at, city: "Århus", at: new Date(at) }),
    (at) => ({ vector: [at, 1] }),
  ];
  for (const items of makers.map((make) => range(300, make))) {
    const bodies = [];
    for (const source of [items, items.values()]) {
      const { summary, sent } = await fresh();
      await summary.upload(source, { batchItems: 90, batchBytes: 2000, maxWaitMs: Infinity });
      bodies.push(sent);
    }
    assert.deepEqual(...bodies);
  }
});

test("a matrix is cut at the limit on bytes", async () => {
  const { summary, sent } = await fresh();
  await summary.upload(new Matrix(ROWS.flat(), 3), { batchBytes: 128 + 40, maxWaitMs: Infinity });
  assert.deepEqual(
    sent.map(({ body }) => (body.length - 128) / 12),
    [3, 3, 1],
  );
  assert.deepEqual(
    (await kept(summary)).map((item) => item.vector),
    ROWS,
  );
});

test("an empty input still reports seen", async () => {
  const { summary } = await fresh();
  await summary.upload(["one"]);
  const { ingested, seen } = await summary.upload([]);
  assert.deepEqual([ingested, seen], [0, 1]);
});

test("a source that stalls does not hold its items back, nor an abort", async () => {
  const { summary } = await fresh();
  const stop = new AbortController();
  async function* stalling() {
    yield "one";
    await new Promise(() => {});
  }
  const options = { maxWaitMs: 10, signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(summary.upload(stalling(), options), { name: "AbortError" });
  assert.equal((await summary.read()).seen, 1);
});

test("an endless source is read one batch ahead, and closed", async () => {
  const { summary } = await fresh();
  const stop = new AbortController();
  let [made, isClosed, furthestAhead] = [0, false, 0];
  function* endless() {
    try {
      for (;;) yield [made++, 1];
    } finally {
      isClosed = true;
    }
  }
  const onProgress = ({ ingested }) => {
    furthestAhead = Math.max(furthestAhead, made - ingested);
    if (ingested >= 500) stop.abort();
  };
  const options = { batchItems: 100, signal: stop.signal, onProgress };
  await assert.rejects(summary.upload(endless(), options), { name: "AbortError" });
  assert.ok(isClosed && furthestAhead <= 101);
});

test("a batch whose reply is lost counts once", async () => {
  let posts = 0;
  const losing = async (url, init) => {
    const response = await fetch(url, init);
    if (init.method === "POST" && posts++ % 2 === 0) throw new TypeError("fetch failed");
    return response;
  };
  const { summary } = await fresh({}, { fetch: losing });
  await summary.upload(ROWS, { batchItems: 3, maxWaitMs: Infinity });
  assert.deepEqual([posts, (await summary.read()).seen], [6, 7]);
});
