"""UTF-8 as folded characters: no letter case, one form for each, and tagged with their kind.

Unicode never changes how a character folds once it is assigned. So a newer Python can differ only
on characters added after Unicode 14 (Python 3.11), or on the odd one whose category is corrected.
"""

import functools
import unicodedata

import numpy as np
from numpy.typing import NDArray

from sieved.core.jit import Bytes, Integers, inlined
from sieved.intake.strings import Strings

Characters = NDArray[np.uint32]
"""Each is a code point, with its kind in the bits above CODE. Punctuation has no kind."""
Folding = tuple[Characters, Characters]
"""Code point c folds to folding[1][folding[0][c] : folding[0][c + 1]]."""

CODE = (1 << 21) - 1
SPACE, DIGIT, HEX_LETTER, LETTER, MARK, GLUE, LINK, SPACELESS, SYMBOL = (
    1 << bit for bit in range(21, 30)
)

_ASCII, _TABLED = 0x80, 0x20000
_MOST_PER_BYTE = 6  # U+FDFA takes 3 bytes, and folds to 18 characters
_SMALL_I, _DOT_ABOVE = ord("i") | LETTER, 0x307 | MARK
_PLAIN_FORMS = str.maketrans("\u0131\u2010\u2212\u2019\u2044\u200b", "i--'/ ")
_NAMED_KINDS = {
    character: kind
    for characters, kind in (("abcdef", HEX_LETTER), ("-'", GLUE), ("_./\\@", LINK))
    for character in characters
}
_SPACELESS_SCRIPTS = (
    range(0x0E00, 0x0F00),  # Thai, Lao
    range(0x1000, 0x10A0),  # Myanmar
    range(0x1780, 0x1800),  # Khmer
    range(0x1950, 0x19E0),  # Tai Le, New Tai Lue
    range(0x1A20, 0x1AB0),  # Tai Tham
    range(0x3000, 0x3130),  # kana, Bopomofo
    range(0x31A0, 0xA490),  # Han, Yi
    range(0xF900, 0xFB00),  # more Han
)
_HAN_PLANES_END = 0x40000
_EMOJI = range(0x1F000, 0x1FB00)  # as a block, to take in those that Python does not know yet
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)


def _kind(character: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    if character in _NAMED_KINDS:
        return _NAMED_KINDS[character]
    if character.isspace():
        return SPACE
    if code in _EMOJI or (category[0] == "S" and code >= _ASCII):
        return SYMBOL
    if category[0] in "PS" or category == "Cc":
        return 0
    if category == "Nd":
        return DIGIT
    if category[0] == "M":
        return MARK
    return LETTER


def _folded(character: str) -> str:
    if unicodedata.category(character) == "Cf" or ord(character) in _VARIATION_SELECTORS:
        return character.translate(_PLAIN_FORMS).strip(character)  # invisible, so dropped
    caseless = unicodedata.normalize("NFKD", character).casefold()
    return unicodedata.normalize("NFKD", caseless).translate(_PLAIN_FORMS)


@functools.cache
def _folding(size: int) -> Folding:
    forms = [_folded(chr(code)) for code in range(size)]
    codes = np.frombuffer("".join(forms).encode("utf-32-le", "surrogatepass"), "<u4")
    kinds = np.array([_kind(character) for character in "".join(forms)], np.uint32)
    for script in _SPACELESS_SCRIPTS:
        kinds[(kinds == LETTER) & (codes >= script.start) & (codes < script.stop)] = SPACELESS
    kinds[codes >= _TABLED] = SPACELESS  # a few Han forms fold into the later planes
    return np.cumsum([0, *map(len, forms)], dtype=np.uint32), codes | kinds


def folding_for(strings: Strings) -> Folding:
    """The whole table is slow to build, so it waits for the first text that needs it."""
    text = strings.text[
        strings.starts.min(initial=len(strings.text)) : strings.stops.max(initial=0)
    ]
    return _folding(_ASCII if text.max(initial=0) < _ASCII else _TABLED)


@inlined
def at(characters: Characters | Bytes, cursor: int) -> int:
    return int(np.int64(characters[np.uint64(cursor)]))  # unsigned: no test for a negative index


@inlined
def room_to_fold(starts: Integers, stops: Integers) -> Characters:
    longest = 0
    for row in range(len(starts)):
        longest = max(longest, stops[row] - starts[row])
    return np.empty(longest * _MOST_PER_BYTE + 2, np.uint32)


@inlined
def _code_point(text: Bytes, cursor: int, stop: int) -> tuple[int, int]:
    """The code point of several bytes at `cursor`, and where it ends."""
    lead = at(text, cursor)
    size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
    if cursor + size > stop:
        return ord("?"), stop
    code = lead & (0x7F >> size)
    for place in range(cursor + 1, cursor + size):
        code = code << 6 | at(text, place) & 0x3F
    return code, cursor + size


@inlined
def fold(text: Bytes, cursor: int, stop: int, folding: Folding, out: Characters) -> int:
    """Folds text[cursor:stop] into out[1:end], with a space on each side. Returns `end`."""
    bounds, forms = folding
    out[0], end = SPACE, 1
    while cursor < stop:
        if at(text, cursor) < _ASCII:
            out[np.uint64(end)] = at(forms, at(text, cursor))
            cursor, end = cursor + 1, end + 1
            continue
        code, cursor = _code_point(text, cursor, stop)
        if code < len(bounds) - 1:
            for place in range(at(bounds, code), at(bounds, code + 1)):
                out[end] = forms[place]
                end += not (out[end] == _DOT_ABOVE and out[end - 1] == _SMALL_I)  # Turkish
        elif code < _HAN_PLANES_END:  # the rest are invisible tags, private or unassigned
            out[end] = code | SPACELESS
            end += 1
    out[end] = SPACE
    return end
