"""The stated limits. docs/api.md lists them for users."""

MIB = 1 << 20

BODY_BYTES = 128 * MIB
SPEC_BYTES = 64 * 1024
ITEMS_PER_REQUEST = 2_000_000
ITEM_BYTES = 1 * MIB  # less its vector
NESTING = 64
K = 2_000
DIMENSION = 16_384
SAMPLE_SIZE = 100_000
SAMPLE_NUMBERS = 1 << 27  # sample size x dimension
STATE_BYTES = 256 * MIB
NAME_CHARACTERS = 200
BYTES_IN_FLIGHT = 512 * MIB  # bodies that one process has begun to read and not yet answered
RECEIPTS = 10_000  # for each reducer
RECEIPT_SECONDS = 24 * 3600
IDEMPOTENCY_KEY_CHARACTERS = 255
