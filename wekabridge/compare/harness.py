"""Training both backends on the same rows, and checking that they agree."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compare.differences import (
    TOLERANCE,
    NodeDifference,
    RowDifference,
    figure_differences,
    first_node_difference,
    gaps,
)
from wekabridge.compare.old_weka import as_in_version
from wekabridge.compare.results import Case, Report
from wekabridge.data.dataset import Dataset
from wekabridge.evaluation.protocols import Plan, plan
from wekabridge.filters.fitted import FittedFilter
from wekabridge.jvm.scoring import weka_figures
from wekabridge.metrics.figures import measure
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.schemes import Scheme, scheme_of
from wekabridge.models.training import Model, check, train

_WORST_ROWS = 5


def compare(
    learner: Any,
    data: Dataset,
    *,
    filter: Any = None,
    folds: int | None = None,
    split: float | None = None,
    test: Dataset | None = None,
    seed: int = 1,
    preserve_order: bool = False,
) -> Report:
    """Check a native learner, given as an estimator or an option string, against real Weka.

    Both are trained on all the rows, and on each fold of the protocol (10 folds by default). A `filter`
    is fitted once for each of those, natively, and both get its output.
    """
    scheme, _ = scheme_of(learner, "native", filter)
    check(scheme, data)
    protocol = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    return Report((compare_case(scheme, protocol, data.relation),))


def compare_case(scheme: Scheme, protocol: Plan, name: str) -> Case:
    difference: NodeDifference | None = None

    def trained(rows: Dataset, description: str) -> tuple[Model, Model, list[FittedFilter]]:
        nonlocal difference
        learner, filters = scheme, []
        while isinstance(learner, FilteredScheme):
            (fitted, rows, _), learner = learner.prepare(rows)
            filters.append(fitted)
        # Native goes first: it refuses the data on which Weka would never finish.
        native, weka = train(learner, rows), train(learner, rows, "weka", keep=False)
        native = as_in_version(native, weka.version)
        difference = difference or first_node_difference(native.full_text(), weka.full_text(), description)
        return native, weka, filters

    version = trained(protocol.data, "all rows")[1].version
    tested, trains, tests, ours, theirs, seconds = [], [], [], [], [], np.zeros(2)
    for number, fold in enumerate(protocol, 1):
        native, weka, filters = trained(fold.train, f"fold {number}")
        held_out = fold.test
        for fitted in filters:
            held_out = fitted.transform(held_out)
        tested.append(fold.rows)
        trains.append(fold.train.class_only())
        tests.append(fold.test.class_only())
        ours.append(native.distributions(held_out))
        theirs.append(weka.distributions(held_out))
        seconds += native.fit_seconds, weka.fit_seconds

    native_figures = measure(zip(trains, tests, ours, strict=True)).figures()
    real_figures = weka_figures(zip(trains, tests, theirs, strict=True))
    largest_gap, worst_rows = _worst_rows(
        np.concatenate(tested), np.concatenate(ours), np.concatenate(theirs)
    )
    return Case(
        dataset=name,
        scheme=scheme.scheme,
        weka_version=str(version),
        first_difference=difference,
        max_probability_gap=largest_gap,
        worst_rows=worst_rows,
        figure_differences=figure_differences(native_figures, real_figures),
        native_seconds=float(seconds[0]),
        weka_seconds=float(seconds[1]),
    )


def _worst_rows(rows: Ints, native: Floats, weka: Floats) -> tuple[float, tuple[RowDifference, ...]]:
    """The largest gap, and the worst of the rows that are beyond the tolerance."""
    gap = gaps(native, weka).max(axis=1)
    return float(gap.max()), tuple(
        RowDifference(int(rows[i]) + 1, float(gap[i]), tuple(native[i].tolist()), tuple(weka[i].tolist()))
        for i in np.argsort(-gap, kind="stable")[:_WORST_ROWS]
        if gap[i] > TOLERANCE
    )
