"""What the two sides' answers for the held-out rows show."""

import math
from dataclasses import replace

import numpy as np

from wekabridge.arrays import Floats, Ints, codes_of
from wekabridge.comparison.differences import gaps, swapped_labels, worst_rows
from wekabridge.comparison.levels import LEVELS, paired_accuracy
from wekabridge.comparison.oracles import Folds
from wekabridge.comparison.results import Case, Matrix
from wekabridge.metrics.figures import predicted_classes


def _confusion(actual: Floats, weights: Floats, predicted: Floats, size: int) -> Matrix:
    matrix = np.zeros((size + 1, size + 1))  # the last row and column take what has no label
    np.add.at(matrix, (codes_of(actual), codes_of(predicted)), weights)
    return tuple(map(tuple, matrix[:size, :size].tolist()))


def _stray_labels(distributions: Floats, chosen: Floats, tolerance: float) -> int:
    shares = np.column_stack([np.fmax(distributions, 0), np.zeros(len(chosen))])
    return int((shares[np.arange(len(chosen)), codes_of(chosen)] < shares.max(axis=1) - tolerance).sum())


def with_held_out_rows(
    case: Case, tested: list[Ints], ours: Folds, theirs: Folds, chosen: Floats, has_probabilities: bool
) -> Case:
    """The case with what the answers show. `tested` has each fold's rows, `chosen` the candidate's labels."""
    native, weka = (np.concatenate([answers for _, _, answers in folds]) for folds in (ours, theirs))
    tolerance, among = case.standard.tolerance, np.ones(len(native), bool)
    if case.labels:
        predicted = chosen, predicted_classes(weka)
        differ = gaps(*predicted) > 0
        among = differ if case.level in LEVELS[2:] else among
        actual = np.concatenate([test.column(0) for _, test, _ in ours])
        weights = np.concatenate([test.weights for _, test, _ in ours])
        our_matrix, their_matrix = (_confusion(actual, weights, side, len(case.labels)) for side in predicted)
        case = replace(
            case,
            label_share=int((~differ).sum()) / len(differ),
            stray_labels=_stray_labels(native, chosen, tolerance),
            accuracy=paired_accuracy(actual, weights, *predicted),
            header_difference=case.header_difference or swapped_labels(native, weka, case.labels, tolerance),
            exhibit=replace(case.exhibit, confusions=(our_matrix, their_matrix)),
        )
    return replace(
        case,
        max_probability_gap=float(gaps(native, weka).max()) if has_probabilities else math.nan,
        worst_rows=worst_rows(np.concatenate(tested), native, weka, tolerance, among),
    )
