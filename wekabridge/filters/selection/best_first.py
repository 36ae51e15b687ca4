"""BestFirst, which keeps a short queue of good subsets and expands the best of them."""

from bisect import insort
from typing import NamedTuple

from wekabridge.arrays import Ints
from wekabridge.core.options import at_least, never, option
from wekabridge.core.ranges import listed_columns
from wekabridge.data.dataset import Dataset
from wekabridge.filters.selection.contract import (
    Outcome,
    Scores,
    Search,
    SubsetScorer,
    input_columns,
    listed_text,
    start_set,
)
from wekabridge.filters.selection.subsets import changed_subset, outside_of, start_option, subset_outcome

_BACKWARD, _FORWARD = 0, 1
_DIRECTIONS = ("backward", "forward", "bi-directional")
_LEAST_GAIN = 1e-5  # for which an attribute is worth adding


class _Subset(NamedTuple):
    merit: float
    members: Ints


class _Tally:
    """Weka's count of the subsets that it evaluates. Those in its cache do not count until it is emptied."""

    def __init__(self, start: Ints, count: int, capacity: int) -> None:
        self.count, self._capacity, self._held, self._seen = count, capacity, 0, {_bits_of(start)}

    def note(self, members: Ints, changes: Ints) -> None:
        bits = _bits_of(members)
        for column in changes.tolist():
            if (subset := bits ^ 1 << column) not in self._seen:
                if self._held > self._capacity:
                    self._seen, self._held = set(), 0
                self._seen.add(subset)
                self.count, self._held = self.count + 1, self._held + 1


def _bits_of(members: Ints) -> int:
    return sum(1 << column for column in members.tolist())


class BestFirstScheme(Search):
    classname = "weka.attributeSelection.BestFirst"

    start: str = start_option()
    direction: int = option(
        "-D",
        _FORWARD,
        "0 goes backward, 1 forward and 2 both ways.",
        java="m_searchDirection",
        allowed=(lambda way: 0 <= way <= 2, "0, 1 or 2"),
        fuzz=(0, 2),
    )
    patience: int = option(
        "-N",
        5,
        "Expansions without a gain after which it stops, and the length of its queue.",
        java="m_maxStale",
        allowed=at_least(1),
        fuzz=(1, 2, 12),
    )
    cache_size: int = option(
        "-S",
        1,
        "Size of Weka's cache. It changes only the count in the report.",
        java="m_cacheSize",
        allowed=at_least(0),
        always_shown=never,
        fuzz=(0, 3),
    )

    def _listed_start(self, data: Dataset) -> str:
        if self.start:
            return listed_text(listed_columns(self.start, data), data)
        # Weka's list of all the attributes has a place too many, which holds the first.
        return listed_text([*input_columns(data).tolist(), 0], data) if self.direction == _BACKWARD else ""

    def flags_after_fit(self, data: Dataset) -> list[str]:
        start = ["-P", self._listed_start(data)] if self.start or self.direction == _BACKWARD else []
        return [*start, "-D", str(self.direction), "-N", str(self.patience)]

    def _search(
        self, scorer: SubsetScorer, inputs: Ints, start: Ints, best_size: int, tally: _Tally
    ) -> _Subset:
        best = _Subset(scorer.merit(start), start)
        queue, stale = [best], 0
        while queue and stale < self.patience:
            members, stale = queue.pop(0).members, stale + 1
            ways = {1: outside_of(members, inputs), -1: members}
            for step in {_BACKWARD: [-1], _FORWARD: [1]}.get(self.direction, [1, -1]):
                tally.note(members, changes := ways[step])
                size = len(members) + step
                for column, merit in zip(
                    changes.tolist(), scorer.merits_with(members, changes).tolist(), strict=True
                ):
                    if step > 0:
                        is_best = merit - best.merit > _LEAST_GAIN
                    else:
                        is_best = merit > best.merit or (merit == best.merit and size < best_size)
                    if is_best:
                        best, best_size, stale = _Subset(merit, changed_subset(members, column)), size, 0
                    # A subset joins the queue even if it has been there before.
                    if len(queue) < self.patience or merit > queue[-1].merit:
                        insort(
                            queue,
                            _Subset(merit, changed_subset(members, column)),
                            key=lambda subset: -subset.merit,
                        )
                        del queue[self.patience :]
        return best

    def run(self, scores: Scores, data: Dataset) -> Outcome:
        assert scores.subsets is not None
        inputs, goes_back = input_columns(data), self.direction == _BACKWARD
        start = inputs if goes_back and not self.start else start_set(self.start, data)
        size = len(listed_columns(self.start, data)) or len(start)
        tally = _Tally(start, int(bool(self.start) or goes_back), self.cache_size * len(data.attributes))
        best = self._search(scores.subsets, inputs, start, size, tally)
        listed = self._listed_start(data) if self.start or goes_back else "no attributes"
        text = (
            f"\tBest first.\n\tStart set: {listed}\n"
            f"\tSearch direction: {_DIRECTIONS[self.direction]}\n"
            f"\tStale search after {self.patience} node expansions\n"
            f"\tTotal number of subsets evaluated: {tally.count}\n"
        )
        return subset_outcome(scores.subsets, best.members, best.merit, text)
