// How fast a count grows.

const RATE_MS = 4000;

/** Items a second, from the counts of the last few seconds. */
export class Rate {
  /** @type {{ms: number, seen: number}[]} */
  #counts = [];

  /** Null until it has watched for a second. @param {number} seen */
  note(seen) {
    const ms = performance.now();
    const before = this.#counts.filter((each) => each.seen <= seen); // a reset starts it afresh
    const recent = before.filter((each, at) => ms - each.ms < RATE_MS || at === before.length - 1);
    this.#counts = [...recent, { ms, seen }];
    const [first] = recent;
    return first && ms - first.ms > 1000 ? (1000 * (seen - first.seen)) / (ms - first.ms) : null;
  }
}
