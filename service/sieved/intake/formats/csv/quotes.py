"""How a file uses quotes. CSV libraries let one that is never closed swallow rows in silence."""

from sieved.core.jit import Bytes, compiled
from sieved.errors import MalformedBody
from sieved.intake.formats.csv.rows import Dialect
from sieved.intake.formats.utf8 import Body, LineNumbers
from sieved.intake.scalars.number_lists import byte_at
from sieved.intake.strings import as_text

_QUOTE, _LF, _CR, _SPACE, _TAB = b'"\n\r \t'


def dialect_of(body: Body, start: int, delimiter: str) -> Dialect:
    if body.find(b'"', start) < 0:
        return Dialect(delimiter)
    unclosed, stray, spaced = _survey(as_text(body), start, ord(delimiter))
    if delimiter == "\t" and (unclosed >= 0 or stray):  # most writers of TSV never quote
        return Dialect(delimiter, quoted=False)
    if unclosed >= 0:
        raise MalformedBody(
            f"the quote that opens on line {LineNumbers(body).at(unclosed)} is not closed; "
            'close it, and write a quote inside a quoted cell as ""'
        )
    return Dialect(delimiter, space_before_quotes=spaced)


@compiled
def _survey(text: Bytes, start: int, delimiter: int) -> tuple[int, bool, bool]:
    """Where an unclosed quote opens or -1, whether quotes seem to be part of the text, and whether
    spaces come before an opening one."""
    at, end, stray, spaced = start, len(text), False, False
    while True:
        while at < end and byte_at(text, at) != _QUOTE:
            at += 1
        if at >= end:
            return -1, stray, spaced
        opening, before, at = at, at - 1, at + 1
        while before >= start and byte_at(text, before) == _SPACE:
            before -= 1
        if before >= start and byte_at(text, before) not in (delimiter, _LF, _CR):
            continue
        spaced |= before < opening - 1
        breaks = tabs = False
        while True:
            if at >= end:
                return opening, stray, spaced
            byte, at = byte_at(text, at), at + 1
            if byte == _QUOTE:
                if at == end or byte_at(text, at) != _QUOTE:
                    break
                at += 1
            elif byte <= _CR:
                breaks, tabs = breaks or byte in (_LF, _CR), tabs or byte == _TAB
        while at < end and byte_at(text, at) == _SPACE:
            at += 1
        ends_cell = at == end or byte_at(text, at) in (delimiter, _LF, _CR)
        if breaks and not ends_cell:
            return opening, stray, spaced
        stray |= (breaks and tabs) or not ends_cell
