"""The outcome of a comparison, and its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wekabridge.compare.differences import TOLERANCE, FigureDifference, NodeDifference, RowDifference

_FIGURES_SHOWN = 5
_STEPS_SHOWN = 12
_PACKAGE = re.compile(r"\bweka(?:\.[a-z]+)+\.")


@dataclass(frozen=True)
class Case:
    """One scheme on one data set. The times are of fitting, summed over the folds."""

    dataset: str
    scheme: str
    weka_version: str
    first_difference: NodeDifference | None
    max_probability_gap: float
    worst_rows: tuple[RowDifference, ...]
    figure_differences: tuple[FigureDifference, ...]
    native_seconds: float
    weka_seconds: float

    @property
    def same_model(self) -> bool:
        return self.first_difference is None

    @property
    def same_figures(self) -> bool:
        return not self.figure_differences

    @property
    def agree(self) -> bool:
        return self.same_model and self.same_figures and self.max_probability_gap <= TOLERANCE


@dataclass(frozen=True)
class Report:
    cases: tuple[Case, ...]

    @property
    def agree(self) -> bool:
        return all(case.agree for case in self.cases)

    def __bool__(self) -> bool:
        return self.agree

    def __str__(self) -> str:
        failures = [case for case in self.cases if not case.agree]
        versions = " and ".join(sorted({case.weka_version for case in self.cases}, reverse=True))
        cases = f"{len(self.cases)} case{'s' * (len(self.cases) != 1)}"
        if failures:
            verdict = f"DISAGREE: differences in {len(failures)} of {cases}, against Weka {versions}."
        else:
            verdict = f"AGREE: {cases} with the same models, probabilities and figures as Weka {versions}."
        return "\n\n".join(
            [*_tables(self.cases), *("\n".join(_diagnosis(case)) for case in failures), verdict]
        )


def _short(scheme: str) -> str:
    return _PACKAGE.sub("", scheme)


def _tables(cases: Sequence[Case]) -> Iterator[str]:
    """A table for each scheme."""
    width = max(len("data"), *(len(case.dataset) for case in cases))
    line = f"  {{:{width}}}  {{:7}}  {{:>15}}  {{:7}}  {{:>8}}  {{:>8}}".format
    for scheme, version in dict.fromkeys((case.scheme, case.weka_version) for case in cases):
        lines = [
            f"{_short(scheme)}, against Weka {version}",
            line("data", "model", "probability gap", "figures", "native s", "Weka s"),
        ]
        lines += [
            line(
                case.dataset,
                "same" if case.same_model else "DIFFERS",
                f"{case.max_probability_gap:.2g}",
                "same" if case.same_figures else "DIFFER",
                f"{case.native_seconds:.3f}",
                f"{case.weka_seconds:.3f}",
            )
            for case in cases
            if case.scheme == scheme
        ]
        yield "\n".join(lines)


def _diagnosis(case: Case) -> Iterator[str]:
    yield f"{case.dataset}, {_short(case.scheme)}"
    if node := case.first_difference:
        tree = f"tree {node.tree} of " if node.tree else ""
        yield f"  First node that differs, in {tree}the model of {node.model}:"
        hidden = len(node.path) - _STEPS_SHOWN
        steps = [f"({hidden} tests)"] * (hidden > 0) + list(node.path[-_STEPS_SHOWN:])
        yield f"    path:   {' / '.join(steps) or '(the root)'}"
        yield f"    native: {node.native or '(nothing)'}"
        yield f"    Weka:   {node.weka or '(nothing)'}"
    if case.worst_rows:
        yield "  Worst held-out rows, with the classes in declared order:"
    for row in case.worst_rows:
        yield f"    row {row.row}, gap {row.gap:.3g}"
        yield f"      native: {' '.join(f'{p:.12g}' for p in row.native)}"
        yield f"      Weka:   {' '.join(f'{p:.12g}' for p in row.weka)}"
    if case.figure_differences:
        yield f"  Figures that differ ({len(case.figure_differences)}):"
    for figure in case.figure_differences[:_FIGURES_SHOWN]:
        yield f"    {figure.name}: native {figure.native:.12g}, Weka {figure.weka:.12g}"
