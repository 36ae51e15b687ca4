"""GreedyStepwise, which adds or removes the best attribute for as long as that helps."""

import math

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.options import option
from wekabridge.core.ranges import listed_columns
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.filters.selection.contract import (
    Outcome,
    Ranking,
    Scores,
    Search,
    SubsetScorer,
    input_columns,
    listed_text,
    start_set,
    with_listed_range,
)
from wekabridge.filters.selection.ranker import count_option, threshold_option, top_of
from wekabridge.filters.selection.subsets import (
    changed_subset,
    outside_of,
    start_option,
    subset_outcome,
    threads_option,
)

_FORWARD_NOTE = """
\tRanking is the order that attributes were added, starting\x20
\twith no attributes. The merit scores in the left column
\tare the goodness of the subset after the adding the
\tcorresponding attribute in the right column to the subset.
"""
_BACKWARD_NOTE = """
\tRanking is the order that attributes were removed, starting\x20
\twith all attributes. The merit scores in the left
\tcolumn are the goodness of the remaining attributes in the
\tsubset after removing the corresponding in the right column
\tattribute from the subset.
"""


class GreedyStepwiseScheme(Search):
    classname = "weka.attributeSelection.GreedyStepwise"

    backward: bool = option("-B", False, "Start from all the attributes, and remove them.", java="m_backward")
    conservative: bool = option(
        "-C", False, "Go on adding for as long as the merit does not fall.", java="m_conservativeSelection"
    )
    start: str = start_option()
    rank: bool = option(
        "-R", False, "Go on to the end, and rank the attributes by their turns.", java="m_rankingRequested"
    )
    threshold: float = threshold_option()
    count: int = count_option()
    n_threads: int = threads_option("-num-slots", "m_poolSize")

    def flags_after_fit(self, data: Dataset) -> list[str]:
        return with_listed_range(self.flags, listed_columns(self.start, data), data)

    def _best_move(
        self, scorer: SubsetScorer, inputs: Ints, members: Ints, to_beat: float
    ) -> tuple[int, float] | None:
        changes, move = members if self.backward else outside_of(members, inputs), None
        for column, merit in zip(
            changes.tolist(), scorer.merits_with(members, changes).tolist(), strict=True
        ):
            if merit > to_beat or (merit == to_beat and (self.backward or self.conservative)):
                move, to_beat = (column, merit), merit
        return move

    def run(self, scores: Scores, data: Dataset) -> Outcome:
        scorer, inputs = scores.subsets, input_columns(data)
        assert scorer is not None
        members = inputs if self.backward and not self.start else start_set(self.start, data)
        merit, moves = scorer.merit(members), dict[int, float]()
        while move := self._best_move(scorer, inputs, members, merit):
            members, merit = changed_subset(members, move[0]), move[1]
            moves[move[0]] = merit
        start = "all attributes" if self.backward else "no attributes"
        if self.start:
            start = listed_text(listed_columns(self.start, data), data)
        text = f"\tGreedy Stepwise ({'backwards' if self.backward else 'forwards'}).\n\tStart set: {start}\n"
        outcome = subset_outcome(scorer, members, merit, text)
        if not self.rank:
            return outcome
        while move := self._best_move(scorer, inputs, members, -math.inf):
            members = changed_subset(members, move[0])
            moves[move[0]] = move[1]
        if self.count > len(moves):
            raise DataError(
                f"{self.name} -N {self.count} asks for more than the {len(moves)} attributes that it ranks."
            )
        ranking = Ranking(np.array(list(moves), np.int64), np.array(list(moves.values())))
        return top_of(
            ranking, self.count, self.threshold, text + (_BACKWARD_NOTE if self.backward else _FORWARD_NOTE)
        )
