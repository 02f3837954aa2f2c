"""What a field's name says about it."""

import re
from functools import lru_cache
from typing import Literal

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_ID = re.compile(r"[gu]uid|ids|.*id")
_NO_ID = re.compile(
    r".*(paid|oid|valid|[lf]uid|quid|acid|humid|rapid|solid|grid|brid|lipid|pyramid|covid)"
    r"|([abklm]|ra|sa|la|sk|max_?b)id"
)


def words_of(path: str) -> list[list[str]]:
    """Those of each step that has any: a place in a list has none."""
    steps = ([word.lower() for word in _WORDS.findall(step)] for step in path.split("."))
    return [words for words in steps if words] or [[""]]


@lru_cache(maxsize=4096)
def ruled_out(path: str) -> Literal["id", "time"] | None:
    """Whatever its values. A field within an id or a time is one too."""
    for words in words_of(path):
        last = words[-1]
        if words[0] == "id" or (_ID.fullmatch(last) and not _NO_ID.fullmatch(last)):
            return "id"
        if len(words) > 1 and last in ("no", "nr") and words[-2] not in ("yes", "or"):
            return "id"
        if last in ("timestamp", "ts", "datetime", "date") and words[-2:-1] != ["to"]:
            return "time"
    return None
