"""A comparison as a web page: a grid of verdicts, and for each case its trees, matrices and times."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from wekabridge.comparison import report as text
from wekabridge.comparison.diagnosis import diagnosis, scheme_title, side_of, title_of
from wekabridge.comparison.differences import depth_and_text, normal_model_text
from wekabridge.comparison.report import Report
from wekabridge.comparison.results import Case
from wekabridge.report.html import page

_LINES = 300  # of a tree, from a little before its first difference
_LINES_BEFORE = 30
_MOST_LABELS = 30  # of a confusion matrix
_MOST_FUZZED = 100  # failures


@dataclass(frozen=True)
class Line:
    """A line of each tree. `first` marks the first pair that differs."""

    native: str
    weka: str
    differs: bool = False
    first: bool = False


def _halve_indent(model: str) -> list[str]:
    """Its lines with half the indent, so that two deep trees fit side by side."""
    lines = map(depth_and_text, normal_model_text(model).split("\n"))
    return ["| " * depth + line for depth, line in lines]


def _lines(native: str | None, weka: str | None) -> tuple[list[Line], str]:
    """The two texts with their like lines side by side, and a remark if that is not all of them."""
    ours, theirs = (_halve_indent(side) if side else [] for side in (native, weka))
    pairs = enumerate(zip_longest(ours, theirs))
    first = next((at for at, (a, b) in pairs if a != b), 0) if ours and theirs else 0
    length = max(len(ours), len(theirs))
    start = max(0, first - _LINES_BEFORE) if length > _LINES else 0
    ours, theirs = ours[start : start + _LINES], theirs[start : start + _LINES]
    lines: list[Line] = []
    marked = False
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        differs = kind != "equal" and bool(native and weka)
        for left, right in zip_longest(ours[a:b], theirs[c:d], fillvalue=""):
            lines.append(Line(left, right, differs, differs and not marked))
            marked |= differs
    shown = f"Lines {start + 1} to {min(start + _LINES, length)} of {length}."
    return lines, shown if length > _LINES else ""


def _grid(cases: Sequence[Case]) -> dict[str, object]:
    rows: dict[tuple[str, int], dict[tuple[str, str], tuple[int, Case]]] = {}
    for number, case in enumerate(cases, 1):
        copy, column = 0, (scheme_title(case), case.protocol)
        while column in rows.setdefault((case.dataset, copy), {}):  # two data sets of one name
            copy += 1
        rows[case.dataset, copy][column] = number, case
    columns = dict.fromkeys((scheme_title(case), case.protocol) for case in cases)
    return {"columns": list(columns), "rows": rows}


def _sections(cases: Sequence[Case]) -> Iterator[dict[str, object]]:
    for number, case in sorted(enumerate(cases, 1), key=lambda item: item[1].agree):
        lines, remark = _lines(*case.exhibit.texts)
        yield {
            "number": number,
            "case": case,
            "title": title_of(case),
            "side": side_of(case).capitalize(),
            "against": text.against([case]),
            "diagnosis": "" if case.agree else "\n".join(diagnosis(case)),
            "lines": lines,
            "remark": remark,
            "matrices": 0 < len(case.labels) <= _MOST_LABELS,
        }


def comparison_page(report: Report) -> str:
    cases = (
        [case for case in report.cases if not case.agree][:_MOST_FUZZED] if report.fuzzed else report.cases
    )
    return page(
        "comparison.html",
        "Comparison with Weka",
        report=report,
        tally=text.fuzz_tally(report.cases) if report.fuzzed else None,
        refusals=text.refusal_tally(report.cases),
        grid=None if report.fuzzed else _grid(cases),
        sections=list(_sections(cases)),
        number=text.number,
    )
