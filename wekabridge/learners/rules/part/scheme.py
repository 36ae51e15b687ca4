"""Training PART, or reading it from Weka's file."""

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.files.weka_headers import header_from
from wekabridge.data.dataset import Dataset
from wekabridge.data.folds import split_fold
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.errors import WekaWouldHangError
from wekabridge.javalike.random import generator, shuffle
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.rules.part.covering import grow_rules, start_list
from wekabridge.learners.rules.part.model import OldPARTModel, PARTModel
from wekabridge.learners.rules.part.options import PARTOptions
from wekabridge.learners.rules.part.partial_tree import CHOSEN, N_NOTES, STATE, Covering
from wekabridge.learners.rules.part.rules import Rules, leaf_answers, tests_of_splits
from wekabridge.learners.rules.part.weka_file import read_rules, roots_of
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.entropy import new_terms
from wekabridge.learners.trees.growth import Growth, new_growth, run
from wekabridge.learners.trees.j48.candidates import new_candidates
from wekabridge.learners.trees.j48.options import settings_of
from wekabridge.learners.trees.j48.scheme import in_pruning_folds
from wekabridge.learners.trees.ranking import rank_columns
from wekabridge.learners.trees.rows import NO_LISTS, new_rows, sorted_in_turn, sums_are_exact
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import AT_MOST, EQUALS, LEAF


class PARTScheme(PARTOptions):
    def _fit(self, data: Dataset, keep: bool) -> PARTModel:
        growth = _grow(rows_with_a_class(data), self)
        n_nodes = growth.used["nodes"].item()
        rules = _rules_of(growth.nodes[:n_nodes], growth.counts[:n_nodes], growth.notes[:n_nodes, CHOSEN])
        return PARTModel(scheme=self, header=data.header(), decision_list=rules)

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset | None:
        first = next(iter(roots_of(java)), None)
        return header_from(first["m_train"]) if first else None

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> PARTModel:
        kind = OldPARTModel if file.is_old else PARTModel
        return kind(scheme=self, header=header, decision_list=read_rules(java, header))


def _settle_zeros(columns: Columns, stratified: Ints | None) -> None:
    """Where an attribute has both 0 and -0, a threshold of zero is the one that Weka meets first.

    It searches the rows as they were stratified, or else as scoring the first root left them.
    """
    order, numeric = stratified, np.flatnonzero(columns.slot >= 0)
    for attribute in numeric:
        values = columns.distinct[columns.slot[attribute], : columns.n_distinct[attribute]]
        if not (values == 0).any():
            continue
        column = columns.matrix[:, attribute]
        if np.signbit(column[column == 0]).any():
            if order is None:
                order = sorted_in_turn(columns, numeric, np.arange(len(column)))[-1] & 0xFFFFFFFF
            values[values == 0] = column[order][column[order] == 0][0]


def _grow(data: Dataset, options: PARTOptions) -> Growth:
    """The nodes that are in use at the end are the rules' paths, end to end."""
    columns, sorted_items = rank_columns(data)
    members, held_out, stratified = np.arange(len(data)), np.arange(0), None
    if options.reduced_error_pruning:
        random = generator(options.random_state)
        shuffle(members, random)
        stratified = in_pruning_folds(members, columns.target, options)
        members, held_out = split_fold(stratified, options.pruning_folds, options.pruning_folds - 1)
        shuffle(members, random)
    _settle_zeros(columns, stratified)

    growth = new_growth(columns, len(members))
    growth = growth._replace(notes=np.zeros((len(growth.nodes), N_NOTES)))
    if not len(members):
        growth.used["nodes"] = 0
        return growth
    exact = sums_are_exact(columns, data.weights)
    rows = new_rows(columns, members, data.weights, sorted_items if exact else NO_LISTS, resorts=not exact)
    del sorted_items
    rows.lists[0, len(members) : len(data)] = held_out
    if rows.divided:
        rows.fractions[len(members) : len(data)] = data.weights[held_out]
    candidates = new_candidates(columns, new_terms(data.weights.sum(), len(data), EPSILON, exact))
    covering = Covering(
        state=np.zeros(1, STATE),
        root_cells=np.zeros_like(candidates.cells),
        coverage=np.empty(len(data)),
        first_free=len(data),
        holds_out=options.reduced_error_pruning,
    )
    start_list(growth, rows, columns, candidates, covering)
    growth = run(grow_rules, growth, rows, columns, candidates, covering, settings_of(options))
    if growth.used["fault"].item():
        raise WekaWouldHangError(
            "a rule covers no row, so the list would grow without end, as Weka's would. "
            "Look for infinite or huge values.",
            "its list would grow without end",
        )
    return growth


def _rules_of(nodes: Records, counts: Floats, chosen: Floats) -> Rules:
    is_leaf = nodes["test"] == LEAF
    inner, leaves = nodes[~is_leaf], nodes[is_leaf]
    operators, values = tests_of_splits(
        inner["test"] == AT_MOST,
        inner["test"] == EQUALS,
        inner["threshold"],
        chosen[~is_leaf].astype(np.int64),
    )
    return Rules(
        starts=np.append(0, np.cumsum(~is_leaf)[is_leaf]),
        columns=inner["attribute"].astype(np.int64),
        operators=operators,
        values=values,
        shares=nodes["share"][np.flatnonzero(~is_leaf) + 1],
        labels=leaves["label"].astype(np.int64),
        weights=leaves["weight"].copy(),
        errors=leaves["error"].copy(),
        answers=leaf_answers(counts[is_leaf], leaves["divisor"]),
    )
