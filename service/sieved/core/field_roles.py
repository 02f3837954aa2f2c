"""Which part a field of the sampled records plays, judged by its name and its values."""

from typing import NamedTuple

import numpy as np

from sieved.core.field_names import ruled_out, words_of
from sieved.core.jit import Doubles, Integers
from sieved.core.records import CODE, NUMBER, PHRASE, TIME, WORD, Role

_ENOUGH = 20  # values, to tell an id from a category
_ID_IF_VARIED = frozenset("no nr num number key ref seq sequence index idx row".split())  # noqa: SIM905
_MOMENTS = frozenset(["time", "t", "at", "epoch", "created", "updated"])
_CATEGORY = frozenset("code status type class category label zip zipcode postcode".split())  # noqa: SIM905
_TEXT = frozenset("message msg text body description comment title content log".split())  # noqa: SIM905


class Values(NamedTuple):
    """What the sample holds of one field."""

    numbers: Doubles
    positions: Integers  # of the numbers
    kinds: Integers  # how many entries there are of each kind
    labels: int  # distinct strings
    words: int  # distinct words
    wordless: int  # strings that are all numbers and ids

    @property
    def strings(self) -> int:
        return int(self.kinds[NUMBER + 1 : WORD].sum())

    @property
    def is_numeric(self) -> bool:
        """Numbers beside a few placeholders are. Codes, of which some are all digits, are not."""
        if self.strings <= 0.05 * len(self.numbers):
            return len(self.numbers) > 0
        return self.labels <= 5 and len(np.unique(self.numbers)) > self.labels


def reason_to_ignore(path: str, held: Values) -> Role | None:
    words = words_of(path)[-1]
    if reason := ruled_out(path):
        return reason
    if held.kinds[TIME] > 0.5 * (held.strings + len(held.numbers)):
        return "time"
    if held.is_numeric:
        low, high = held.numbers.min(), held.numbers.max()
        could_count_or_date = high - low >= len(held.numbers) - 1 or low > 1e9
        if not (could_count_or_date or words[-1] in _MOMENTS or words[-1] in _ID_IF_VARIED):
            return None  # as for most columns of a wide table, which the rest would slow
        order = np.argsort(held.positions)
        if _are_times(words, numbers := held.numbers[order]):
            return "time"
        return "id" if _are_ids(words, numbers, held.positions[order]) else None
    unique = held.labels > 0.8 * held.strings and not _is_text(words, held)
    evident = held.strings >= _ENOUGH or (held.strings > 2 and held.kinds[CODE] == held.strings)
    return "id" if unique and evident else None


def role_of(path: str, held: Values) -> Role:
    words = words_of(path)[-1]
    if held.is_numeric:
        return "category" if words[-1] in _CATEGORY and _are_whole(held.numbers) else "number"
    return "text" if _is_text(words, held) else "category"


def _is_text(words: list[str], held: Values) -> bool:
    strings, word_count = held.strings, held.kinds[WORD]
    is_prose = held.kinds[PHRASE] >= 0.3 * strings and word_count >= 2.5 * strings
    # As paths with ids in them, or names of products: most differ, and yet their words recur.
    recurs = held.wordless < strings / 2 < held.labels and 1 < held.words < word_count / 2
    return strings > len(held.numbers) and (words[-1] in _TEXT or bool(is_prose or recurs))


def _are_times(words: list[str], numbers: Doubles) -> bool:
    """They are in the order of the stream."""
    middle = float(np.median(numbers[numbers > 0])) if numbers.max() > 0 else 1.0  # 0 is for never
    unit = 1000.0 ** min(max(np.log10(middle) // 3 - 3, 0), 3)  # from seconds to nanoseconds
    is_day = 19_000_101 <= middle <= 21_001_231 and 1 <= middle // 100 % 100 <= 12
    if words[-1] in _MOMENTS and (3e8 < middle / unit < 4e9 or is_day):
        return True
    steps = np.diff(numbers)
    rises = len(steps) > 1 and np.mean(steps >= 0) > 0.99 and np.mean(steps > 0) > 0.2
    is_duration = len(words) > 1 and words[-1] == "time"  # as is a `response_time`
    if rises and words[-1] in _MOMENTS and not is_duration:
        return True
    low, high = numbers.min() / unit, numbers.max() / unit
    are_recent = low > 1.4e9 and 0 < high - low < 1.4e8  # a few years, from 2014 on
    return bool(len(numbers) >= _ENOUGH and low > 1e9 and high < 4e9 and (rises or are_recent))


def _are_ids(words: list[str], numbers: Doubles, positions: Integers) -> bool:
    count = len(numbers)
    if words[-1] in _ID_IF_VARIED and _are_whole(numbers):
        distinct = len(np.unique(numbers))
        return distinct > 0.3 * count if count >= _ENOUGH else 2 < distinct == count
    offsets = numbers - positions
    counts_rows = count >= _ENOUGH and np.mean(np.diff(offsets) == 0) > 0.9
    return bool(counts_rows and (count > 150 or offsets[0] in (0, 1)))  # not ages, listed in order


def _are_whole(numbers: Doubles) -> bool:
    return bool((numbers == np.floor(numbers)).all())
