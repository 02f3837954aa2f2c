"""The long form of the exactly-once test. It fails unless every count is exact."""

import argparse

from tests.audit import Audit

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--tenants", type=int, default=100)
    parser.add_argument("--faults", type=int, default=24)
    options = parser.parse_args()
    with Audit(options.messages, options.tenants) as audit:
        audit.run(options.faults, log=lambda line: print(line, flush=True))
        audit.check()
        print(f"Exact: {audit.sent.total():,} items counted, and {audit.bad:,} messages skipped.")
