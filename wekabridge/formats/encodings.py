"""From a file's bytes to UTF-8. Nothing is guessed: detectors misread about half of all small tables."""

import codecs
import re

from wekabridge.errors import FormatError, OptionError

NOT_PLAIN_TEXT = (
    "this is not text. If it is UTF-16 with no byte-order mark, give --encoding utf-16-le or utf-16-be."
)

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, with which it starts
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SHOWN_BYTES = 40  # on either side of one that is wrong


def as_utf8(content: bytes, source: str, encoding: str | None = None, comments: bytes | None = None) -> bytes:
    """The text with no byte-order mark. It is read as its mark says, or else as `encoding` or UTF-8.

    Stray bytes do no harm in `comments`, a regular expression whose group `comment` matches one.
    """
    mark = next((mark for mark in _BYTE_ORDER_MARKS if content.startswith(mark)), b"")
    content, encoding = content.removeprefix(mark), _BYTE_ORDER_MARKS.get(mark) or encoding or "utf-8"
    try:
        if encoding == "utf-8" and content.isascii():
            return content
        return content.decode(encoding).encode()
    except LookupError:
        raise OptionError(f"'{encoding}' is not a text encoding.") from None
    except UnicodeDecodeError as error:
        if comments and b"\0" not in content:
            return as_utf8(re.sub(comments, _with_ascii_comment, content), source, encoding)
        raise _decoding_error(content, error.start, encoding, source) from None


def _with_ascii_comment(match: re.Match[bytes]) -> bytes:
    return re.sub(rb"[\x80-\xff]", b"?", match[0]) if match["comment"] else match[0]


def _decoding_error(content: bytes, at: int, encoding: str, source: str) -> FormatError:
    before = content[:at].decode(encoding, "replace")
    line = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
    if b"\0" in content[:1000] and encoding == "utf-8":
        return FormatError(NOT_PLAIN_TEXT, source)
    if encoding != "utf-8":
        return FormatError(f"this line is not {encoding} text. Correct it, or --encoding.", source, line)
    start = re.split(rb"[\r\n]", content[max(at - _SHOWN_BYTES, 0) : at])[-1]
    shown = (start + content[at : at + _SHOWN_BYTES].splitlines()[0]).decode("cp1252", "replace")
    cause = (
        f"this line is not UTF-8. As Windows-1252 it reads {shown!r}. If that is right, give --encoding "
        "cp1252; otherwise name the file's encoding, such as cp1251, cp1254 or gbk (in Python, encoding=)."
    )
    return FormatError(cause, source, line)
