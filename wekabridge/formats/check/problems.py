"""All the problems of an ARFF file, by line."""

import codecs
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError
from wekabridge.formats.arff.cursor import FatalFault
from wekabridge.formats.arff.header import Header, read_header
from wekabridge.formats.arff.reader import utf8_of
from wekabridge.formats.arff.tokens import Fault, line_number, terminate_text, tokens
from wekabridge.formats.check.findings import Finding, Kind, RowInspector, in_header
from wekabridge.formats.files import GZIP_MARK, read_bytes

MOST_FINDINGS = 10_000  # of the header, and again of the rows; one bad word counts once for many rows

_RESAVE = "Save it as UTF-8 with no byte-order mark, as wekabridge convert does."


@dataclass(frozen=True)
class Problem:
    """One problem of a file, wherever it occurs.

    `message` gives the cause and the fix. `lines` is empty for a problem of the whole file.
    """

    kind: Kind
    message: str
    lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class Checked:
    source: str
    problems: tuple[Problem, ...]
    header: Dataset | None = None  # None unless the declarations are free of errors
    reaches_data: bool = False  # if not, Weka may never return from the file
    complete: bool = True  # false if there were too many problems to go on

    def has(self, *kinds: Kind) -> bool:
        return any(problem.kind in kinds for problem in self.problems)


def check_file(path: Path, encoding: str | None = None) -> Checked:
    try:
        content = read_bytes(path)
        text = utf8_of(content, str(path), encoding)
    except FormatError as error:
        problem = Problem("error", error.cause, (error.line,) if error.line else ())
        return Checked(str(path), (problem,))
    return check_text(text, str(path), (*_of_name(path), *_of_bytes(content, text, encoding)))


def _of_name(path: Path) -> Iterator[Problem]:
    with path.open("rb") as stream:
        zipped = stream.read(2) == GZIP_MARK
    if not (path.name.endswith(".arff.gz") if zipped else path.name.lower().endswith(".arff")):
        state, ending = ("zipped", ".arff.gz") if zipped else ("not zipped", ".arff")
        message = f"Weka goes by the name, and this file is {state}. Make it end in {ending} exactly."
        yield Problem("weka-refuses", message)


def _of_bytes(content: bytes, text: bytes, encoding: str | None) -> Iterator[Problem]:
    if content.startswith(codecs.BOM_UTF8):
        yield Problem("weka-refuses", f"the file starts with a byte-order mark. {_RESAVE}", (1,))
    elif content != text and b"\0" in content[:100]:
        yield Problem("weka-refuses", f"the file is in UTF-16 or UTF-32. {_RESAVE}")
    elif encoding and content != text and (lines := _lines_beyond_ascii(terminate_text(text))):
        message = "this text is not in UTF-8, so what Weka makes of it depends on the machine."
        yield Problem("weka-misreads", f"{message} {_RESAVE[:-1]} with --encoding {encoding}.", lines)


def _lines_beyond_ascii(text: bytes) -> tuple[int, ...]:
    """The lines that hold more than ASCII outside their comments."""
    lines = enumerate(text.splitlines(), 1)
    return tuple(
        number
        for number, line in lines
        if not line.isascii() and not all(line[a:b].isascii() for _, a, b in tokens(line + b"\n"))
    )


def check_text(text: bytes, source: str, known: tuple[Problem, ...] = ()) -> Checked:
    """Check UTF-8 text. `known` are problems that were found in the file that it came from."""
    text = terminate_text(text.removeprefix(codecs.BOM_UTF8))
    header, findings = _header_of(text)
    if header is None:
        return Checked(source, known + _by_line(text, findings), complete=len(findings) <= MOST_FINDINGS)
    sound = None if findings else Dataset.from_attributes(header.relation, header.attributes)
    inspector = RowInspector(header, header.attributes)
    in_rows = list(islice(inspector.findings(text, header.end), MOST_FINDINGS + 1))
    findings += [*in_header(header, header.attributes), *in_rows]
    return Checked(source, known + _by_line(text, findings), sound, True, len(in_rows) <= MOST_FINDINGS)


def _header_of(text: bytes) -> tuple[Header | None, list[Finding]]:
    findings: list[Finding] = []

    def report(fault: Fault) -> None:
        if len(findings) >= MOST_FINDINGS:
            raise FatalFault(fault.cause, fault.position)
        findings.append(Finding("error", fault.cause, [fault.position]))

    try:
        return read_header(text, report), findings
    except Fault as fault:
        return None, [*findings, Finding("error", fault.cause, [fault.position])]


def _by_line(text: bytes, findings: list[Finding]) -> tuple[Problem, ...]:
    """One problem for each message, with all its lines, in the order of their first."""
    places = sorted((at, n) for n, finding in enumerate(findings) for at in finding.positions)
    lines: dict[tuple[Kind, str], dict[int, None]] = defaultdict(dict)
    line, counted = 1, 0
    for position, number in places:
        line, counted = line + line_number(text, position, counted) - 1, position
        lines[findings[number].kind, findings[number].message][line] = None
    return tuple(Problem(kind, message, tuple(found)) for (kind, message), found in lines.items())
