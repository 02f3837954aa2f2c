"""Times in the spellings that are not ISO 8601, read by dateutil and strptime."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

_LONGEST = 80
_DAY_AND_MONTH = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_CLOCK = re.compile(r"(?<![\d+-])(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?", re.ASCII)
_APACHE = re.compile(r"^\[?(\d+/\w+/\d{4}):([^]]*)\]?$")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[-+]\d)| \([\w ]+\)$")  # dateutil turns GMT+1 round
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "UT": 0, "Z": 0, "z": 0}
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # what differs by these was not written


class Readings(NamedTuple):
    """Seconds since 1970, or None where the text cannot be read that way."""

    day_first: float | None
    month_first: float | None


class _Words(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """As strptime does, and not by today's date."""
        return year if year >= 100 or century_specified else year + (1900 if year > 68 else 2000)


_words = _Words()
_parser = parser.parser(_words)


def read_formatted(text: str, time_format: str) -> float:
    try:
        return _seconds(datetime.strptime(text, time_format))
    except (ValueError, OverflowError, re.error):
        raise ValueError(f"does not match window.time_format, {time_format!r}") from None


def read_spelled(text: str) -> Readings:
    """A ValueError says what is wrong."""
    if len(text) > _LONGEST:
        raise ValueError("is too long for a time")
    text = _NAMED_OFFSET.sub("", _APACHE.sub(r"\1 \2", text))
    within = 0.0
    if (clock := _CLOCK.search(text)) and int(clock[1]) < 24:
        # dateutil is slow, so it reads each half of a day once.
        hour, seconds = int(clock[1]), float((clock[3] or "0").replace(",", "."))
        stand_in = 13 if hour > 12 else 1 if 0 < hour < 12 else hour
        within = (hour - stand_in) * 3600 + int(clock[2]) * 60 + seconds
        text = f"{text[: clock.start()]}{stand_in:02}:00:00{text[clock.end() :]}"
    day_first, month_first = _readings(text)
    return Readings(
        None if day_first is None else day_first + within,
        None if month_first is None else month_first + within,
    )


@lru_cache(maxsize=8192)
def _readings(text: str) -> Readings:
    if not (date := _DAY_AND_MONTH.match(text)):
        seconds = _parsed(text)
        return Readings(seconds, seconds)
    first, mark, second, year = date.groups()
    year, rest = f"{_words.convertyear(int(year)):04}", text[date.end() :]
    # Nobody writes the month first with points.
    by_day, by_month = int(second) <= 12, int(first) <= 12 and mark != "."
    if not (by_day or by_month):
        raise ValueError("is not a date")
    return Readings(
        _parsed(f"{year}-{second}-{first}{rest}") if by_day else None,
        _parsed(f"{year}-{first}-{second}{rest}") if by_month else None,
    )


def _parsed(text: str) -> float:
    try:
        one, other = (_parser.parse(text, default, tzinfos=_offset) for default in _DEFAULTS)
        seconds = _seconds(one)
    except LookupError as zone:
        raise ValueError(f"has the zone {zone}, which is not unique; write its offset") from None
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date") from None
    if one != other:
        raise ValueError("lacks a year, a month or a day")
    return seconds


def _offset(name: str | None, offset: int | None) -> int:
    return offset if offset is not None else 3600 * _ZONE_HOURS[name or "UTC"]


def _seconds(time: datetime) -> float:
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
