"""The tokens of ARFF, which are the same in the header, in rows and in bags.

The text is UTF-8 and ends in a line feed, which stops every scan.
"""

import re
from collections.abc import Iterator

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.compiled import inlined, kernel, signed, unsigned

# Kinds of token. The first two hold a value.
WORD, QUOTED, OPEN, CLOSE, LINE_END, UNCLOSED = range(6)
# Kinds of byte that start no token.
_SEPARATOR, _COMMENT = 6, 7

_BACKSLASH = ord("\\")
_KINDS = np.full(256, WORD, np.uint8)
_KINDS[[*range(33), ord(",")]] = _SEPARATOR
_KINDS[list(b"'\"{}\r\n%")] = QUOTED, QUOTED, OPEN, CLOSE, LINE_END, LINE_END, _COMMENT

QUOTED_OR_COMMENT = rb"""'(?:[^'\\\r\n]|\\.)*+'|"(?:[^"\\\r\n]|\\.)*+"|(?P<comment>%[^\r\n]*+)"""
_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

Token = tuple[int, int, int]  # kind, start, stop


class Fault(Exception):
    """What is wrong with a text, and at which byte."""

    def __init__(self, cause: str, position: int) -> None:
        super().__init__(cause, position)
        self.cause = cause
        self.position = position


@inlined
def byte_at(text: Ints, at: int) -> int:
    return signed(text[unsigned(at)])


@inlined
def kind_at(text: Ints, at: int) -> int:
    return signed(_KINDS[text[unsigned(at)]])


@inlined
def skip_separators(text: Ints, at: int) -> int:
    while kind_at(text, at) == _SEPARATOR:
        at += 1
    return at


@inlined
def next_token(text: Ints, at: int) -> Token:
    """The first token from `at` on. A quoted token includes its quotes."""
    start = skip_separators(text, at)
    kind = kind_at(text, start)
    stop = start + 1
    if kind == WORD:
        while kind_at(text, stop) == WORD:
            stop += 1
    elif kind == QUOTED:
        while byte_at(text, stop) != byte_at(text, start):
            if kind_at(text, stop) == LINE_END:
                return UNCLOSED, start, stop
            stop += 2 if byte_at(text, stop) == _BACKSLASH and stop + 2 < len(text) else 1
        stop += 1
    elif kind == _COMMENT:
        while kind_at(text, start) != LINE_END:
            start += 1
        return LINE_END, start, start + 1
    return kind, start, stop


@kernel
def _fill_tokens(text: Ints, at: int, found: Ints) -> int:
    count = 0
    while count < len(found) and at < len(text):
        kind, start, at = next_token(text, at)
        found[count, 0] = kind
        found[count, 1] = start
        found[count, 2] = at
        count += 1
    return count


def tokens(text: bytes, at: int = 0) -> Iterator[Token]:
    """Every token from `at` to the end of the text."""
    array, found = np.frombuffer(text, np.uint8), np.empty((256, 3), np.int64)
    while count := _fill_tokens(array, at, found):
        yield from zip(*found[:count].T.tolist(), strict=True)
        at = int(found[count - 1, 2])


def terminate_text(text: bytes) -> bytes:
    """`text` in the form that the tokenizer needs."""
    return text if text.endswith(b"\n") else text + b"\n"


def _unescape_match(escape: re.Match[str]) -> str:
    octal, character = escape.groups()
    return chr(int(octal, 8)) if octal else _CONTROLS.get(character, character)


def token_value(token: bytes) -> str:
    """The value that a bare or quoted token stands for."""
    word = token.decode()
    if word[0] not in "'\"":
        return word
    return _ESCAPE.sub(_unescape_match, word[1:-1]) if "\\" in word else word[1:-1]


def unclosed_quote(position: int) -> Fault:
    return Fault(
        "a quote opens on this line and never closes. Text with an apostrophe goes in double quotes.",
        position,
    )


def line_number(text: bytes, position: int, start: int = 0) -> int:
    """The line that holds a byte. Line 1 is the one that holds `start`."""
    endings = text.count(b"\n", start, position) + text.count(b"\r", start, position)
    return 1 + endings - text.count(b"\r\n", start, position + 1)


def excerpt(text: str) -> str:
    """Text from a file, made short and printable for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
