"""Where a failing case parts from Weka, in words, from the earliest cause to its effects."""

import re
from collections.abc import Iterator

from wekabridge.comparison.differences import NodeDifference
from wekabridge.comparison.levels import LEVELS
from wekabridge.comparison.results import NATIVE, Case
from wekabridge.core.parsing import as_chain

_FIGURES_SHOWN = 5
_LABELS_SHOWN = 20
_STEPS_SHOWN = 12
_PACKAGE = re.compile(r"\bweka(?:\.[a-z]+)+\.")
_SUPERVISED_TWIN = re.compile(r"\bweka\.filters\.supervised\.attribute\.(?=Discretize|NominalToBinary)")


def short(scheme: str) -> str:
    """Without packages, but for the word that tells two filters of one name apart."""
    return _PACKAGE.sub("", _SUPERVISED_TWIN.sub("Supervised", as_chain(scheme)))


def side_of(case: Case) -> str:
    return NATIVE if case.candidate == NATIVE else "candidate"


def scheme_title(case: Case) -> str:
    return short(case.scheme) if case.candidate == NATIVE else f"{case.candidate} as {short(case.scheme)}"


def title_of(case: Case) -> str:
    return f"{case.dataset}, {scheme_title(case)}"


def _pair(case: Case, indent: int, native: str, weka: str) -> Iterator[str]:
    side = f"{side_of(case)}:"
    yield f"{' ' * indent}{side} {native}"
    yield f"{' ' * indent}{'Weka:':{len(side)}} {weka}"


def _node(case: Case, node: NodeDifference) -> Iterator[str]:
    place = f"{f'tree {node.tree} of ' if node.tree else ''}the model of {node.model}"
    if node.native is None and node.weka is None:
        yield f"The first difference is in {place}."
        yield "  The snapshot holds only a digest of it. Run against live Weka to see the node."
        return
    yield f"First node that differs, in {place}:"
    hidden = len(node.path) - _STEPS_SHOWN
    steps = ([f"({hidden} tests)"] if hidden > 0 else []) + list(node.path[-_STEPS_SHOWN:])
    width = len(side_of(case)) + 1
    yield f"  {'path:':{width}} {' / '.join(steps) or '(the root)'}"
    yield from _pair(case, 2, node.native or "(nothing)", node.weka or "(nothing)")
    if node.native_count is not None and node.weka_count is not None:
        yield f"  {'rows:':{width}} {node.native_count:g} take that branch, and {node.weka_count:g} in Weka"


def _rows(case: Case) -> Iterator[str]:
    if case.worst_rows:
        named = f" ({', '.join(case.labels)})" if 0 < len(case.labels) <= _LABELS_SHOWN else ""
        yield f"Worst held-out rows, with the classes in declared order{named}:"
    for row in case.worst_rows:
        yield f"  row {row.row}, gap {row.gap:.3g}"
        yield from _pair(case, 4, *(" ".join(f"{p:.12g}" for p in side) for side in (row.native, row.weka)))


def _measures(case: Case) -> Iterator[tuple[str, str]]:
    """For each level at which the case could be checked, what was found and what it takes."""
    standard, gap = case.standard, case.max_probability_gap
    if case.level == "model":
        yield "model", f"the printed models {'are the same' if case.same_model else 'differ'}"
    if gap == gap:
        yield "probabilities", f"the largest gap is {gap:.3g}; tolerance {standard.tolerance:g}"
    if case.labels:
        yield "labels", f"{case.label_share:.2%} of the rows get Weka's label; share {standard.share:g}"
    if both := case.accuracy:
        interval = f"the difference is {100 * both.low:+.1f} to {100 * both.high:+.1f} points (90% interval)"
        yield "accuracy", f"{both.native:.2%}, Weka {both.weka:.2%}; {interval}; margin {standard.margin:g}"


def _levels(case: Case) -> Iterator[str]:
    yield f"It was held to the level '{case.level}'. At each level:"
    for level, found in _measures(case):
        yield f"  {level:13}  {'passes' if case.passes(level) else 'fails':6}  {found}"
    if case.level != LEVELS[-1]:
        yield "If it is meant to be Weka's algorithm, start at the first difference above; --shrink finds a"
        yield "small case. If it is another algorithm, set the level and the limit that you need."


def diagnosis(case: Case, advice: bool = True) -> Iterator[str]:
    if case.problem:
        yield from case.problem.split("\n")
        return
    if case.header_difference:
        yield f"The headers differ: {case.header_difference.rstrip('.')}."
    if case.filter_difference:
        yield f"The filters differ: {case.filter_difference.rstrip('.')}."
    if case.first_difference:
        yield from _node(case, case.first_difference)
    yield from _rows(case)
    if case.stray_labels:
        yield f"For {case.stray_labels} of the rows, predict gives another class than predict_proba favours."
    if advice and not (case.figures_required or case.of_filters):
        yield from _levels(case)
    if case.figures_required and case.figure_differences:
        yield f"Figures that differ ({len(case.figure_differences)}):"
        for figure in case.figure_differences[:_FIGURES_SHOWN]:
            yield f"  {figure.name}: {side_of(case)} {figure.native:.12g}, Weka {figure.weka:.12g}"
