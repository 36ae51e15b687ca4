"""How a file of separated values is spelled, and its rows as Python reads them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from wekabridge.errors import FormatError
from wekabridge.formats.inference.first_row import is_number
from wekabridge.formats.inference.layout import ROWS_SEARCHED, commonest, filled_cells

LONGEST_ROW = 256 << 20  # bytes

_SEPARATORS = "\t;,|"  # of two that fit equally well, the first is taken
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n|[\r\n])|[^\r\n]++")
_SEPARATOR_LINE = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*[\r\n]')
_SAMPLED_BYTES = 1 << 20
_WEKA_QUOTES = rb"'(?:[^'\\\r\n]|\\.)*+'"
_WEKA_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b'"': b'""'}


class Record(NamedTuple):
    line: int
    cells: list[str]
    start: int  # in bytes
    stop: int


def records(content: bytes, separator: str, source: str, strict: bool = False) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    line, start, stop = 1, 0, 0

    def lines() -> Iterator[str]:
        nonlocal stop
        for match in _LINE.finditer(content):
            stop = match.end()
            yield match[0].decode()

    reader = csv.reader(lines(), delimiter=separator, strict=strict)
    try:
        for cells in reader:
            yield Record(line, cells, start, stop)
            line, start = reader.line_num + 1, stop
    except csv.Error:
        cause = (
            'a quote that opens in this row does not close its value. Close it, and write one inside as "".'
        )
        raise FormatError(cause, source, line) from None


def lines_with_cells(content: bytes, separator: str) -> list[int]:
    """The numbers of the lines that have a separator and no value."""
    mark = separator.encode()
    lines = (match[0] for match in _LINE.finditer(content))
    return [n for n, line in enumerate(lines, 1) if not line.strip(b' \t"\r\n' + mark) and mark in line]


def quotes_are_sound(content: bytes, separator: str, start: int = 0, bare_allowed: bool = True) -> bool:
    """Whether each quote that opens a value closes at its end. A bare quote is one inside a value."""
    inside = rf"[^{re.escape(separator)}\r\n]"
    quoted = rf'(?<!{inside})"(?:[^"]++|"")*+" *+(?!{inside})'
    pattern = rf'(?:[^"]++|{quoted}' + (rf'|(?<={inside})"' if bare_allowed else "") + ")*+"
    return bool(re.compile(pattern.encode()).fullmatch(content, start))


def _fit(sample: bytes, separator: str) -> float:
    """The share of the first rows that a separator cuts into one number of cells, if that is over one."""
    with suppress(FormatError):
        rows = list(islice(records(sample, separator, ""), ROWS_SEARCHED))
        lengths = [
            len(row.cells) for row in rows if filled_cells(row.cells) and not row.cells[0].startswith("#")
        ]
        # Titles may outnumber the rows of a short table.
        table = lengths[next((at for at, length in enumerate(lengths) if length > 1), 0) :]
        if (length := commonest(table)) > 1 and (len(table) > 1 or len(lengths) == 1):
            cuts_quotes = not quotes_are_sound(sample[: rows[-1].stop], separator, bare_allowed=False)
            return (table.count(length) - cuts_quotes / 2) / len(lengths)
    return 0


def separator_of(content: bytes, usual: str) -> str:
    if named := _SEPARATOR_LINE.match(content):
        return named[1].decode()
    sample = content[:_SAMPLED_BYTES].decode(errors="ignore").encode()
    if re.fullmatch(rb"[^,;\t|\r\n]+(?:[\r\n]++-?\d++(?:,\d++)?)+\s*", sample):
        return ";"  # one column, whose commas are decimal
    fits = {separator: _fit(_with_double_quotes(sample, separator), separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    if (not fits[best] or best == "\t") and _is_in_columns(sample, bool(fits[best])):
        return " "
    if fits[best]:
        return best
    first_line = sample.lstrip().partition(b"\n")[0]
    return next((s for s in (usual, *_SEPARATORS) if s.encode() in re.sub(rb'".*?"', b"", first_line)), usual)


def _is_in_columns(sample: bytes, tabs_fit: bool) -> bool:
    """Whether runs of white space part the values, of which some are numbers. To beat tabs, most must be."""
    lines = [line for line in sample.decode().splitlines()[:ROWS_SEARCHED] if line.strip()]
    rows = [re.findall(r'"[^"]*"|\S+', line) for line in lines]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return False
    numeric = [2 * sum(map(is_number, column)) > len(column) for column in zip(*rows[1:], strict=True)]
    tabs = {line.count("\t") for line in lines}
    if tabs_fit and len(tabs) == 1 and tabs.pop() >= len(numeric) - 1:  # then some cells may be empty
        return False
    return 2 * sum(numeric) > len(numeric) or (any(numeric) and len(numeric) > 2 and not tabs_fit)


def _with_double_quotes(content: bytes, separator: str) -> bytes:
    """The text with double quotes where Weka writes single ones.

    Those count only if all of them close, and no value is in double ones.
    """
    if (first := content.find(b"'")) < 0 or content.startswith(b'"'):
        return content
    if b'"' in content and any(before + b'"' in content for before in (separator.encode(), b"\n", b"\r")):
        return content
    inside = rf"[^{re.escape(separator)}\r\n]".encode()
    field = rb"(?<!%s)%s(?!%s)" % (inside, _WEKA_QUOTES, inside)
    sample = content[max(first - 1, 0) : content.find(b"\n", first + _SAMPLED_BYTES) + 1 or None]
    found = re.findall(rb"(%s)|(?<!%s)'" % (field, inside), sample)
    return re.sub(field, _requote_field, content) if found and all(found) else content


def _requote_field(field: re.Match[bytes]) -> bytes:
    return b'"' + re.sub(rb'\\(.)|"', lambda m: _WEKA_ESCAPES.get(m[1] or m[0], m[1]), field[0][1:-1]) + b'"'


def standardise_csv(content: bytes, separator: str) -> bytes:
    """The text as standard CSV: with no `sep=` line, no code fence, no spaces after separators, and with
    double quotes where Weka writes single ones. Lines keep their numbers.
    """
    mark = separator.encode()
    if named := _SEPARATOR_LINE.match(content):
        content = content[named.end() - 1 :]
    if content.startswith(b"```") and content.rstrip().endswith(b"```"):
        content = content.rstrip()[len(content[:80].splitlines()[0]) : -3]
    start = content[:_SAMPLED_BYTES]
    if separator != " " and 2 * start.count(mark + b" ") > start.count(mark):
        quoted_or_spaces = rb'("[^"]*+")|(?<=' + re.escape(mark) + rb") +"
        spaced = b'"' in content
        content = re.sub(quoted_or_spaces, rb"\1", content) if spaced else content.replace(mark + b" ", mark)
    content = _with_double_quotes(content, separator)
    if separator == " ":  # a run of white space is one, and that at the ends of a line is none
        runs = rb'("[^"]*+")|((?<![^\r\n])[ \t]++|[ \t]++(?![^\r\n]))|[ \t]++'
        content = re.sub(runs, lambda run: run[1] or (b"" if run[2] else b" "), content)
    if separator == "\t" and not quotes_are_sound(content, separator):  # many programs quote nothing in TSV
        content = re.sub(
            rb'(?<![^\t\r\n])"[^\t\r\n]*', lambda m: b'"%s"' % m[0].replace(b'"', b'""'), content
        )
    return content
