"""The search for the best subset of a nominal attribute's labels."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import MISSING, Columns, RowValues, new_row_values
from wekabridge.learners.trees.simple_cart.eigen import leading_eigenvector
from wekabridge.learners.trees.simple_cart.gini import Scoring, exact_gain, least_worth_scoring, purity
from wekabridge.learners.trees.simple_cart.labels import Labels, set_routes
from wekabridge.learners.trees.sums import add_class_weights, copy, total

ALWAYS_TRIED_IN_FULL = 4  # up to this many labels, the heuristic is not used


class Subsets(NamedTuple):
    labels: Labels
    heuristic: bool
    first_cases: RowValues  # with the weights that the rows had before any split divided them
    training_counts: Floats  # [label in `labels`, class]: rows of the whole training set, unweighted
    by_label: Floats  # [label, class]: weights at the node
    by_place: Floats  # [place among the present labels, class]
    keys: Floats  # by label
    present: Ints  # the labels that occur at the node, in the order in which candidates take them
    place: Ints  # by label
    sequence: Ints  # a candidate's labels
    routes: Ints
    spare_text: Ints
    square: Floats  # work space for the eigenvector


def new_subsets(columns: Columns, labels: Labels, members: Ints, weights: Floats, heuristic: bool) -> Subsets:
    k, widest = columns.n_classes, columns.widest
    training_counts = np.zeros((labels.first[-1], k))
    for attribute in columns.inputs[columns.n_labels[columns.inputs] > ALWAYS_TRIED_IN_FULL]:
        codes = columns.ranks[attribute, members].astype(np.int64)
        codes[codes == MISSING] = 0  # Weka reads a missing value as the first label here
        counts = training_counts[labels.first[attribute] : labels.first[attribute + 1]]
        counts[:] = np.bincount(codes * k + columns.label[members], minlength=counts.size).reshape(-1, k)
    present, place, sequence = np.empty((3, widest), np.int64)
    return Subsets(
        labels=labels,
        heuristic=heuristic,
        first_cases=new_row_values(columns, weights),
        training_counts=training_counts,
        by_label=np.empty((widest, k)),
        by_place=np.empty((widest, k)),
        keys=np.empty(widest),
        present=present,
        place=place,
        sequence=sequence,
        routes=np.empty(widest, np.int32),
        spare_text=np.empty(len(labels.text) + widest, np.uint8),
        square=np.empty((2 * k + 4, k) if training_counts.any() else (0, 0)),
    )


@routine
def _tally(table: Floats, seen: Ints, items: Ints, codes: Ints, row_values: RowValues) -> None:
    table[:] = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        table[np.uint32(codes[row]), row_values.label[row]] += row_values.weight[row]
        seen[np.uint32(codes[row])] = 1


@routine
def _sort_labels(present: Ints, keys: Floats) -> None:
    """By key, and equal keys in declared order (Shell's method)."""
    gap = len(present)
    while gap > 1:
        gap = 1 if gap < 6 else gap // 3
        for i in range(gap, len(present)):
            label, j = present[i], i
            while j >= gap and (keys[present[j - gap]], present[j - gap]) > (keys[label], label):
                present[j] = present[j - gap]
                j -= gap
            present[j] = label


@inlined
def _key_by_leading_component(subsets: Subsets, attribute: int, present: Ints) -> None:
    """Score each label along the main direction in which the labels' class mixtures differ.

    Weka takes the mixtures from the tree's whole training set, not from the node, and counts the
    rows of absent labels for the first present one.
    """
    first, stop = subsets.labels.first[attribute], subsets.labels.first[attribute + 1]
    same_letters, counts = subsets.labels.same_letters[first:stop], subsets.training_counts[first:stop]
    mixtures, n_classes = subsets.by_place[: len(present)], counts.shape[1]
    overall, scatter = subsets.square[0], subsets.square[1 : 1 + n_classes]
    subsets.place[:] = 0
    mixtures[:] = 0.0
    subsets.square[:] = 0.0
    for place in range(len(present) - 1, -1, -1):
        subsets.place[same_letters[present[place]]] = place
    for label in range(len(counts)):
        for c in range(n_classes):
            mixtures[subsets.place[same_letters[label]], c] += counts[label, c]
            overall[c] += counts[label, c]
    n_rows = total(overall)
    for c in range(n_classes):
        overall[c] /= n_rows
    for place in range(len(present)):
        mixture, size = mixtures[place], total(mixtures[place])
        for c in range(n_classes if size else 0):
            mixture[c] /= size
        for c in range(n_classes):
            for d in range(n_classes):
                scatter[c, d] += ((mixture[c] - overall[c]) * (mixture[d] - overall[d])) * size

    work = subsets.square[1 + n_classes :]
    direction = work[leading_eigenvector(scatter, work)]
    for place in range(len(present)):
        subsets.keys[present[place]] = 0.0
        for c in range(n_classes):
            subsets.keys[present[place]] += direction[c] * mixtures[place, c]


@routine
def _spell(candidate: int, present: Ints, in_full: bool, sequence: Ints) -> int:
    """Write a candidate's labels into `sequence`, and return how many there are."""
    if not in_full:
        copy(present[: candidate + 1], sequence)
        return candidate + 1
    length = 0
    for bit in range(len(present) - 1):
        sequence[length] = present[len(present) - 1 - bit]
        length += (candidate >> bit) & 1
    return length


@inlined
def _screen(subsets: Subsets, scoring: Scoring, present: Ints, in_full: bool, screened: Floats) -> None:
    """Fill `screened` with each candidate's purity, and `scoring.parent` with the known class weights."""
    left, right, n_classes = scoring.sides[0], scoring.sides[1], len(scoring.parent)
    scoring.parent[:] = 0.0
    for label in present:
        for c in range(n_classes):
            scoring.parent[c] += subsets.by_label[label, c]
    for candidate in range(len(screened)):
        if in_full or not candidate:
            left[:] = 0.0
        added = present[candidate : candidate + 1]
        if in_full:
            added = subsets.sequence[: _spell(candidate, present, in_full, subsets.sequence)]
        for label in added:
            for c in range(n_classes):
                left[c] += subsets.by_label[label, c]
        for c in range(n_classes):
            right[c] = max(0.0, scoring.parent[c] - left[c])
        screened[candidate] = purity(left) + purity(right)


@inlined
def best_subset(
    subsets: Subsets,
    scoring: Scoring,
    columns: Columns,
    attribute: int,
    items: Ints,
    n_known: int,
    row_values: RowValues,
    node_weight: float,
    to_beat: float,
) -> tuple[float, int]:
    """The best subset's gain, and its length in `subsets.sequence`; -inf if none can reach `to_beat`."""
    codes, n_labels, known = columns.ranks[attribute], columns.n_labels[attribute], items[:n_known]
    subsets.place[:n_labels] = 0
    _tally(subsets.by_label[:n_labels], subsets.place, known, codes, row_values)
    n_present = 0
    for label in range(n_labels):
        subsets.present[n_present] = label
        n_present += subsets.place[label]
    if n_present <= 1:
        return 0.0, 0

    present = subsets.present[:n_present]
    in_full = columns.n_classes > 2 and (n_present <= ALWAYS_TRIED_IN_FULL or not subsets.heuristic)
    if columns.n_classes == 2:
        # Weka orders the labels by the rows' original weights, though it scores with their fractions.
        table = subsets.by_place[:n_labels]
        _tally(table, subsets.place, known, codes, subsets.first_cases)
        for label in present:
            subsets.keys[label] = table[label, 0] / total(table[label]) if total(table[label]) else 0.0
    elif not in_full:
        _key_by_leading_component(subsets, attribute, present)
    if not in_full:
        _sort_labels(present, subsets.keys)

    screened = scoring.screened[: 1 << (n_present - 1) if in_full else n_present - 1]
    _screen(subsets, scoring, present, in_full, screened)
    least = least_worth_scoring(screened, scoring.parent, node_weight, to_beat)
    if subsets.labels.tangled[attribute]:
        least = -np.inf  # the screen does not know which other labels follow a subset
    best, winner, routes = -np.inf, 0, subsets.routes[:n_labels]
    if least == np.inf:
        return best, 0

    scoring.parent[:] = 0.0
    add_class_weights(items, row_values, scoring.parent)
    for candidate in range(len(screened)):
        if screened[candidate] >= least:
            length = _spell(candidate, present, in_full, subsets.sequence)
            set_routes(subsets.labels, attribute, subsets.sequence[:length], routes, subsets.spare_text)
            scoring.sides[:] = 0.0
            for i in range(len(known)):
                row = row_of(known[i])
                side = unsigned(routes[np.uint32(codes[row])] == 0)
                scoring.sides[side, row_values.label[row]] += row_values.weight[row]
            gain = exact_gain(scoring, items[n_known:], row_values, best)
            if gain > best:
                best, winner = gain, candidate

    length = _spell(winner, present, in_full, subsets.sequence)
    left, right = total(scoring.best[0]), total(scoring.best[1])
    if not left / (left + right) < right / (left + right):  # absent labels join the heavier side
        subsets.place[:n_labels] = 0
        for label in present:
            subsets.place[label] = 1
        for label in range(n_labels):
            if not subsets.place[label]:
                subsets.sequence[length] = label
                length += 1
    return best, length
