"""What plain text and CSV share: the encoding, and the numbers of lines."""

import codecs

from sieved.errors import InvalidItem, MalformedBody

Body = bytes | bytearray

_FIX = "save the file as UTF-8, or name its charset in Content-Type"
_PIECE_BYTES = 1 << 16


def start_of_text(body: Body) -> int:
    """Where the text starts, after any byte-order mark."""
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise MalformedBody(f"the body is UTF-16; {_FIX}")
    if b"\0" in body[:4]:
        raise MalformedBody(f"the body has a zero byte, as UTF-16 and binary files do; {_FIX}")
    return len(codecs.BOM_UTF8) if body.startswith(codecs.BOM_UTF8) else 0


def first_bad_byte(text: Body | memoryview, start: int = 0) -> int | None:
    """Decodes a piece at a time, as a string of the whole may take four times its size."""
    while start < len(text):
        stop = start + _PIECE_BYTES
        try:
            start += codecs.utf_8_decode(text[start:stop], "strict", stop >= len(text))[1]
        except UnicodeDecodeError as error:
            return start + error.start
    return None


def not_utf8(line: int, row: int | None = None) -> InvalidItem:
    return InvalidItem(f"line {line} is not UTF-8; {_FIX}", item=row)


class LineNumbers:
    """The line that a byte is on. Ask in rising order, and each byte is counted once."""

    def __init__(self, body: Body) -> None:
        self._body, self._offset, self._line = body, 0, 1

    def at(self, offset: int) -> int:
        lf, cr, both = (self._body.count(end, self._offset, offset) for end in _LINE_ENDS)
        self._offset, self._line = offset, self._line + lf + cr - both
        return self._line


_LINE_ENDS = (b"\n", b"\r", b"\r\n")
