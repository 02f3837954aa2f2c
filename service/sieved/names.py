"""Names of tenants, summaries and subscriptions."""

from sieved import limits
from sieved.errors import InvalidInput

RULE = f"a name is 1 to {limits.NAME_CHARACTERS} printable characters, with no slash"


def is_name(name: str) -> bool:
    # U+FFFD is what bytes that are not UTF-8 turn into, so two such names would be one.
    plain = name.isprintable() and "/" not in name and "\ufffd" not in name
    return plain and 0 < len(name) <= limits.NAME_CHARACTERS and name not in (".", "..")


def check_name(name: str, field: str | None = None) -> str:
    if not is_name(name):
        raise InvalidInput(RULE, field=field)
    return name
