"""Python's, NumPy's and pandas' values as JSON, in the forms that the sieved library gives them."""

from collections.abc import Mapping
from typing import Any

import msgspec

NO_JSON_FORM = (TypeError, ValueError, OverflowError, RecursionError)


def _plain(value: Any) -> Any:
    kind = type(value).__name__  # by name, as neither NumPy nor pandas need be installed
    if kind in ("NAType", "NaTType"):
        return None
    if kind in ("datetime64", "timedelta64"):  # `tolist` would give nanoseconds
        return None if str(value) == "NaT" else str(value)
    for conversion in ("tolist", "isoformat"):
        if hasattr(value, conversion):
            return getattr(value, conversion)()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a value of type {kind} has no JSON form")


_encoder = msgspec.json.Encoder(enc_hook=_plain)
to_json, to_json_lines = _encoder.encode, _encoder.encode_lines
