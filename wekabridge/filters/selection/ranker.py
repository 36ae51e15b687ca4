"""Ranker, which orders single attributes by their merits."""

import sys

import numpy as np

from wekabridge.core.options import columns_option, never, option
from wekabridge.core.ranges import listed_columns
from wekabridge.data.dataset import Dataset
from wekabridge.filters.selection.contract import (
    Outcome,
    Ranking,
    Scores,
    Search,
    input_columns,
    listed_text,
    start_set,
    with_listed_range,
)
from wekabridge.javalike.numbers import column_text
from wekabridge.javalike.sorting import weka_argsort

_NO_THRESHOLD = -sys.float_info.max


def threshold_option() -> float:
    return option(
        "-T", _NO_THRESHOLD, "Keep as many as have a merit above this.", java="m_threshold", fuzz=(0.0, 0.05)
    )


def count_option() -> int:
    return option(
        "-N", -1, "Number to keep, in place of `-T`; -1 is all.", java="m_numToSelect", fuzz=(1, 2, 3)
    )


def top_of(ranking: Ranking, count: int, threshold: float, text: str) -> Outcome:
    """The outcome that keeps the top of a ranking. `text` is the search's, up to its threshold's line."""
    has_threshold = threshold != _NO_THRESHOLD
    if count < 0:
        count = int((ranking.merits > threshold).sum()) if has_threshold else len(ranking.columns)
    if has_threshold:
        text += f"\tThreshold for discarding attributes: {column_text(threshold, 8, 4)}\n"
    return Outcome(ranking.columns[:count], ranking.merits[:count], text, ranking)


class RankerScheme(Search):
    classname = "weka.attributeSelection.Ranker"

    ignored: str = columns_option("", "Columns to leave out.", "-P", always_shown=never, java="m_startRange")
    threshold: float = threshold_option()
    count: int = count_option()

    @property
    def searches_subsets(self) -> bool:
        return False

    def flags_after_fit(self, data: Dataset) -> list[str]:
        return with_listed_range(self.flags, listed_columns(self.ignored, data), data)

    def run(self, scores: Scores, data: Dataset) -> Outcome:
        assert scores.merits is not None
        columns, text = input_columns(data), "\tAttribute ranking.\n"
        if self.ignored:
            columns = np.setdiff1d(columns, start_set(self.ignored, data))
            text += f"\tIgnored attributes: {listed_text(listed_columns(self.ignored, data), data)}\n"
        # Weka reads its unstable sort from the end, so equal merits come in no plain order.
        merits = scores.merits[columns]
        order = weka_argsort(np.where(np.isnan(merits), sys.float_info.max, merits))[::-1]
        return top_of(Ranking(columns[order], merits[order]), self.count, self.threshold, text)
