"""How J48 scores the attributes at a node and chooses its test."""

from typing import Any

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, routine
from wekabridge.javalike.items import rank_of
from wekabridge.javalike.logarithm import LN2, ln
from wekabridge.learners.trees.columns import NUMERIC, Columns, count_known
from wekabridge.learners.trees.entropy import Terms, impurity_of, term
from wekabridge.learners.trees.gains import has_one_label
from wekabridge.learners.trees.growth import Visit
from wekabridge.learners.trees.j48.candidates import Candidates, add_to_cells, table_of, tallies_together
from wekabridge.learners.trees.j48.cutting import (
    Gaps,
    Wanted,
    allowed_positions,
    chosen_cut,
    count_far_gaps,
    count_wide_gaps,
    reaches,
)
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.tables import add_totals, tally_cut, tally_known
from wekabridge.learners.trees.rows import Rows, distinct_values, in_order_of, open_for_scoring, with_labels
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy, total


@inlined
def _information_gain(reduction: float, known: float, weight: float) -> float:
    """Bits per row, from a reduction in impurity among the `known` part of a node's `weight`."""
    bits = (1.0 - (weight - known) / weight) * reduction / LN2
    return 0.0 if abs(bits) < EPSILON else bits / known


@inlined
def _gain_ratio(terms: Terms, gain: float, branch_terms: float, known: float, weight: float) -> float:
    """The rows with a missing value count as one more branch."""
    split_bits = (term(terms, weight) - branch_terms - term(terms, weight - known)) / LN2
    if not known > EPSILON or abs(split_bits) < EPSILON:
        return 0.0
    return gain / (split_bits / weight)


@routine
def _gain_and_ratio(terms: Terms, table: Floats, weight: float) -> tuple[float, float]:
    branches, classes = table.shape[0] - 1, table.shape[1] - 1
    known = table[branches, classes]
    reduction, branch_terms = impurity_of(terms, table[branches, :classes], known), 0.0
    for b in range(branches):
        if table[b, classes]:
            reduction -= impurity_of(terms, table[b, :classes], table[b, classes])
            branch_terms += term(terms, table[b, classes])
    gain = _information_gain(reduction, known, weight)
    return gain, _gain_ratio(terms, gain, branch_terms, known, weight)


@inlined
def _single_out(table: Floats, label: int, pair: Floats) -> None:
    """The two-branch table of one label against all the others."""
    totals = len(table) - 1
    for c in range(table.shape[1]):
        own, everything = table[label, c], table[totals, c]
        pair[0, c], pair[1, c], pair[2, c] = own, everything - own, everything


@routine
def _score_nominal(
    candidate: Any, table: Floats, pair: Floats, terms: Terms, weight: float, settings: Settings
) -> None:
    """Fill in a cleared candidate from its table of labels. `pair` is a table to work in."""
    labels, classes = table.shape[0] - 1, table.shape[1] - 1
    if not settings.binary_splits:
        heavy = 0
        for b in range(labels):
            heavy += reaches(table[b, classes], settings.min_weight)
        candidate.usable = heavy >= 2
        if candidate.usable:
            candidate.gain, candidate.ratio = _gain_and_ratio(terms, table, weight)
        return
    for label in range(labels):
        _single_out(table, label, pair)
        own, others = pair[0, classes], pair[1, classes]
        if reaches(own, settings.min_weight) and reaches(others, settings.min_weight):
            candidate.usable = True
            gain, ratio = _gain_and_ratio(terms, pair, weight)
            if label == 0 or ratio - candidate.ratio > EPSILON:
                candidate.gain, candidate.ratio, candidate.position = gain, ratio, label


@inlined
def _least_side_weight(known: float, n_classes: int, min_weight: float) -> float:
    least = 0.1 * known / n_classes
    if reaches(min_weight, least):
        return min_weight
    return 25.0 if least - 25.0 > EPSILON else least


@inlined
def _score_numeric(
    candidates: Candidates,
    columns: Columns,
    rows: Rows,
    items: Ints,
    n_rows: int,
    attribute: int,
    weight: float,
    settings: Settings,
) -> None:
    """`items` are sorted, known, and stand for `n_rows`. Their class weights are `known_counts`."""
    candidate, terms, cuts = candidates.by_attribute[attribute], candidates.terms, candidates.cuts
    known = total(candidates.known_counts)
    least = _least_side_weight(known, columns.n_classes, settings.min_weight)
    # Weka compares the weight that two sides need with the number of rows, not with their weight.
    if 2 * least - n_rows > EPSILON:
        return
    first, last = allowed_positions(items, rows.row_values, least)
    gaps = Gaps(distinct_values(rows, columns, attribute), candidates.reach[attribute])
    between = items[first - 1 : last + 1]
    n_cuts, n_gaps = count_far_gaps(between, gaps)
    if not n_gaps:
        return
    before, step = impurity_of(terms, candidates.known_counts, known), EPSILON * weight * LN2
    # The correction takes the logarithm of the number of cuts off the fall in impurity.
    price = (
        term(terms, float(n_cuts)) / n_cuts
        if settings.mdl_correction and 0 < n_cuts < len(terms.table)
        else 0.0
    )
    wanted = Wanted(first, last, before - max(step, step / known), step, before - price)
    best = chosen_cut(items, rows.row_values, candidates.known_counts, gaps, terms, cuts, wanted)
    if best < 0:
        return

    gain = _information_gain(before - cuts.impurity[best], known, weight)
    if settings.mdl_correction:
        n_cuts = count_wide_gaps(between, gaps) if n_cuts < n_gaps else n_cuts
        gain -= ln(float(n_cuts)) / LN2 / weight
    if gain < EPSILON:
        return
    left = cuts.left_weight[best]
    candidate.usable, candidate.gain, candidate.position = True, gain, cuts.position[best]
    candidate.ratio = _gain_ratio(terms, gain, term(terms, left) + term(terms, known - left), known, weight)
    candidate.lower, candidate.upper = items[candidate.position - 1], items[candidate.position]


@inlined
def _choose(by_attribute: Records) -> int:
    """The best gain ratio among the attributes whose gain is about average or better; -1 if none."""
    gains, averaged = 0.0, 0
    for a in range(len(by_attribute)):
        if by_attribute[a].usable and by_attribute[a].averaged:
            gains += by_attribute[a].gain
            averaged += 1
    best, best_ratio = -1, 0.0
    for a in range(len(by_attribute) if averaged else 0):
        candidate = by_attribute[a]
        if (
            candidate.usable
            and candidate.gain >= gains / averaged - 1e-3
            and candidate.ratio - best_ratio > EPSILON
        ):
            best, best_ratio = a, candidate.ratio
    return best


@inlined
def score_attribute(
    candidates: Candidates,
    columns: Columns,
    rows: Rows,
    visit: Visit,
    counts: Floats,
    weight: float,
    attribute: int,
    settings: Settings,
) -> None:
    """Fill in an attribute's candidate at the current node, whose class weights are `counts`."""
    candidate = candidates.by_attribute[attribute]
    candidate.usable, candidate.gain, candidate.ratio = False, 0.0, 0.0
    if columns.n_labels[attribute] != NUMERIC:
        table = table_of(candidates, attribute, columns.n_labels[attribute])
        items, codes = with_labels(rows, columns, visit.start, visit.size, attribute)
        if settings.min_weight > 0 and has_one_label(items, codes):
            return
        tally_known(table, items, codes, rows.row_values)
        _score_nominal(candidate, table, candidates.spare_table[:3], candidates.terms, weight, settings)
        return
    items = in_order_of(rows, columns, visit.start, visit.size, attribute)
    items = items[: count_known(items)]
    if not len(items) or rank_of(items[0]) == rank_of(items[-1]):
        return
    n_known = visit.size if candidates.terms.whole else len(items)
    if n_known == visit.size:
        copy(counts, candidates.known_counts)
    else:
        candidates.known_counts[:] = 0.0
        add_class_weights(items, rows.row_values, candidates.known_counts)
    _score_numeric(candidates, columns, rows, items, n_known, attribute, weight, settings)
    # The next sort destroys this order, on which the table's rounding depends.
    if candidate.usable and not candidates.terms.whole:
        tally_cut(table_of(candidates, attribute, 2), items, candidate.position, rows.row_values)


@inlined
def _score_tallied(
    candidates: Candidates, attribute: int, labels: int, counts: Floats, weight: float, settings: Settings
) -> None:
    candidate, table = candidates.by_attribute[attribute], table_of(candidates, attribute, labels)
    candidate.usable, candidate.gain, candidate.ratio = False, 0.0, 0.0
    add_totals(table, counts, weight)
    _score_nominal(candidate, table, candidates.spare_table[:3], candidates.terms, weight, settings)


@inlined
def best_attribute(
    candidates: Candidates,
    columns: Columns,
    rows: Rows,
    visit: Visit,
    counts: Floats,
    weight: float,
    settings: Settings,
    tallied: bool,
) -> int:
    """Score every attribute at the current node, and choose one. The cells may be `tallied` already."""
    items = rows.lists[0, visit.start : visit.start + visit.size]
    open_for_scoring(rows, columns, items)
    together = tallies_together(candidates)
    if together and not tallied:
        candidates.cells[:] = 0.0
        add_to_cells(candidates.cells, items, 1.0, rows.row_values, candidates)
    for attribute in columns.inputs:
        if together and columns.n_labels[attribute] != NUMERIC:
            _score_tallied(candidates, attribute, columns.n_labels[attribute], counts, weight, settings)
        else:
            score_attribute(candidates, columns, rows, visit, counts, weight, attribute, settings)
    return _chosen_attribute(candidates, columns, rows, visit, settings)


@inlined
def _chosen_attribute(
    candidates: Candidates, columns: Columns, rows: Rows, visit: Visit, settings: Settings
) -> int:
    """Of the scored attributes, the one to test, or -1. Its table then holds the known rows."""
    best = _choose(candidates.by_attribute)
    if best >= 0 and columns.n_labels[best] != NUMERIC and settings.binary_splits:
        table = table_of(candidates, best, columns.n_labels[best])
        _single_out(table, candidates.by_attribute[best].position, table_of(candidates, best, 2))
    elif best >= 0 and columns.n_labels[best] == NUMERIC and candidates.terms.whole:
        items = in_order_of(rows, columns, visit.start, visit.size, best)
        position = candidates.by_attribute[best].position
        tally_cut(table_of(candidates, best, 2), items, position, rows.row_values)
    return best
