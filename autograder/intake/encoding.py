"""Telling how a text file was saved."""

import codecs
from dataclasses import dataclass

WINDOWS_WESTERN = "cp1252"

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_SAMPLE_BYTES = 400


@dataclass(frozen=True)
class Encoding:
    codec: str
    mark: bytes = b""  # the byte order mark that the file starts with


def detect_encoding(content: bytes) -> Encoding:
    """The encoding of `content`. What isn't Unicode is taken for Windows' usual code page."""
    for codec in _MARKED:
        mark = "\ufeff".encode(codec)
        if content.startswith(mark):
            return Encoding(codec, mark)
    # In UTF-16, every second byte of mostly English text is zero.
    even, odd = content[0:_SAMPLE_BYTES:2], content[1:_SAMPLE_BYTES:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return Encoding("utf-16-le")
    if even.count(0) > len(even) / 2 > odd.count(0):
        return Encoding("utf-16-be")
    return Encoding("utf-8" if _is_utf8(content) else WINDOWS_WESTERN)


def _is_utf8(content: bytes) -> bool:
    """Whether this is UTF-8, perhaps cut off in the middle of its last character."""
    try:
        text, used = codecs.utf_8_decode(content, "strict", False)
    except UnicodeDecodeError:
        return False
    return used == len(content) or not text.isascii()
