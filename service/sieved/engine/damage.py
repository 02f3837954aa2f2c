"""One damaged entry must not take a list, or a tenant's quota, down with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sieved.errors import CorruptState


@contextmanager
def passed_over_if_damaged() -> Iterator[None]:
    try:
        yield
    except CorruptState as error:
        logging.getLogger("sieved").error("passed over damage", extra={"reason": str(error)})
