"""One measure over all cells, with each scheme tested against a baseline."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal

import numpy as np

from wekabridge.errors import OptionError
from wekabridge.evaluation.experiments.cells import Cell
from wekabridge.evaluation.experiments.measures import decimals_for
from wekabridge.evaluation.experiments.statistics import corrected_p_value, deviation_of, mean_of
from wekabridge.javalike.numbers import fixed_text
from wekabridge.phrases import align_columns

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # after \\ they would be its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " ", "\r": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_LATEX_MARKS = {"v": r"$\circ$", "*": r"$\bullet$", "": ""}
_WIDEST_HEADING = 40
_CSV_HEADING = "measure,dataset,scheme,backend,mean,deviation,p_value,mark,error,weka_version\n"


@dataclass(frozen=True)
class Entry:
    """A cell's figure, marked `v` if its mean is significantly above the baseline's, and `*` if below.

    `p_value` is NaN if there was no test: in the baseline's own column, or for lack of figures.
    """

    cell: Cell
    mean: float
    deviation: float
    p_value: float = math.nan
    mark: Literal["v", "*", ""] = ""


@dataclass(frozen=True, repr=False)
class Table:
    """A row for each data set and a column for each scheme. `baseline` counts from 0."""

    measure: str
    rows: tuple[tuple[Entry, ...], ...]
    baseline: int
    significance: float

    def record(self, column: int) -> tuple[int, int, int]:
        """On how many data sets a scheme is significantly higher, not different, and lower."""
        marks = [row[column].mark for row in self.rows if not math.isnan(row[column].p_value)]
        return marks.count("v"), marks.count(""), marks.count("*")

    def __repr__(self) -> str:
        return f"<Table of {self.measure}: {len(self.rows)} data sets, {len(self.rows[0])} schemes>"

    def _headings(self) -> list[str]:
        """The schemes' labels. If one is long, they leave out the filters with which all of them start."""
        labels = [entry.cell.label for entry in self.rows[0]]
        chains = [label.split(" + ") for label in labels]
        n_shared = 0
        while all(len(chain) > n_shared + 1 and chain[n_shared] == chains[0][n_shared] for chain in chains):
            n_shared += 1
        if n_shared and max(map(len, labels)) > _WIDEST_HEADING:
            return [" + ".join(["...", *chain[n_shared:]]) for chain in chains]
        return labels

    def __str__(self) -> str:
        labels = (shorten(label, _WIDEST_HEADING, placeholder=" ...") for label in self._headings())
        lines = [["", *(f"({number}) {label}  " for number, label in enumerate(labels, 1))]]
        for row in self.rows:
            lines.append([row[0].cell.dataset, *(f"{self._figure(e, '{} ({})')} {e.mark:1}" for e in row)])
        legend = f"{self.measure}: mean (standard deviation)"
        if len(self.rows[0]) > 1:
            lines.append(["win/tie/loss", *(f"{record}  " for record in self._records())])
            legend += (
                f"\nv win, * loss: significantly higher, lower than ({self.baseline + 1}) "
                f"by the corrected t-test at {self.significance:g}"
            )
        legend += f"\n{self._wekas()}" if self._wekas() else ""
        return f"{legend}\n\n{align_columns(lines, '<' + '>' * len(self.rows[0]))}"

    def to_csv(self, *, heading: bool = True) -> str:
        """A line for each entry, in full precision."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        if heading:
            text.write(_CSV_HEADING)
        for entry in (entry for row in self.rows for entry in row):
            cell = entry.cell
            names = map(_not_a_formula, (self.measure, cell.dataset, cell.scheme, cell.backend))
            figures = ("" if math.isnan(x) else x for x in (entry.mean, entry.deviation, entry.p_value))
            writer.writerow(
                [*names, *figures, entry.mark, _not_a_formula(cell.error or ""), cell.weka_version]
            )
        return text.getvalue()

    def to_latex(self) -> str:
        """A `table` environment that needs no package."""

        def line(first: str, cells: Sequence[tuple[str, str]]) -> str:
            return " & ".join([first.translate(_LATEX), *(part for cell in cells for part in cell)]) + r" \\"

        caption = f"{self.measure.translate(_LATEX)}: mean $\\pm$ standard deviation."
        body = [line("Data set", [(e.cell.label.translate(_LATEX), "") for e in self.rows[0]]), r"\hline"]
        for row in self.rows:
            figures = [(self._figure(e, r"${} \pm {}$"), _LATEX_MARKS[e.mark]) for e in row]
            body.append(line(row[0].cell.dataset, figures))
        if len(self.rows[0]) > 1:
            body += [r"\hline", line("Win/tie/loss", [(record, "") for record in self._records()])]
            caption += (
                rf" $\circ$, $\bullet$: significantly higher, lower than column {self.baseline + 1}"
                f" (corrected t-test at {self.significance:g})."
            )
        caption += f" {self._wekas()}." if self._wekas() else ""
        columns = "l" + r"r@{\,}l" * len(self.rows[0])
        opening = [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{caption}}}",
            rf"\begin{{tabular}}{{{columns}}}",
        ]
        return "\n".join([*opening, r"\hline", *body, r"\hline", r"\end{tabular}", r"\end{table}", ""])

    def _wekas(self) -> str:
        """Which Weka answered for which columns, if any did."""
        columns: dict[str, list[str]] = {}
        for number, entry in enumerate(self.rows[0], 1):
            if entry.cell.weka_version:
                columns.setdefault(entry.cell.weka_version, []).append(str(number))
        return "; ".join(
            f"Weka {version} ran column {', '.join(numbers)}" for version, numbers in columns.items()
        )

    def _figure(self, entry: Entry, pattern: str) -> str:
        if math.isnan(entry.mean):
            return "?" if entry.cell.error is None else "failed"
        decimals = decimals_for(self.measure)
        deviation = "?" if math.isnan(entry.deviation) else fixed_text(entry.deviation, decimals)
        return pattern.format(fixed_text(entry.mean, decimals), deviation)

    def _records(self) -> list[str]:
        columns = range(len(self.rows[0]))
        return ["" if c == self.baseline else "/".join(map(str, self.record(c))) for c in columns]


def _not_a_formula(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) else text


def check_test(baseline: int, significance: float, n_schemes: int) -> None:
    if baseline not in range(n_schemes):
        raise OptionError(f"the baseline must be the number of one of the {n_schemes} schemes")
    if not 0 < significance < 1:
        raise OptionError(f"the significance level must be above 0 and below 1, not {significance!r}")


def tabulate(rows: Sequence[Sequence[Cell]], measure: str, baseline: int, significance: float) -> Table:
    check_test(baseline, significance, len(rows[0]))
    entries = tuple(tuple(_entry(cell, row[baseline], measure, significance) for cell in row) for row in rows)
    return Table(measure, entries, baseline, significance)


@np.errstate(all="ignore")
def _entry(cell: Cell, baseline: Cell, measure: str, significance: float) -> Entry:
    values, base = cell.values(measure), baseline.values(measure)
    paired = ~np.isnan(values) & ~np.isnan(base) if len(values) == len(base) else np.zeros(0, bool)
    if cell is baseline or not paired.any():
        return Entry(cell, mean_of(values), deviation_of(values))
    # As in Weka, the mean too leaves out the folds in which the baseline's figure is undefined.
    values, differences = values[paired], (values - base)[paired]
    test_to_train = baseline.values("total").sum() / baseline.values("training_rows").sum()
    p = corrected_p_value(differences, test_to_train)
    mark: Literal["v", "*", ""] = "" if p > significance else "v" if mean_of(differences) > 0 else "*"
    return Entry(cell, mean_of(values), deviation_of(values), p, mark)
