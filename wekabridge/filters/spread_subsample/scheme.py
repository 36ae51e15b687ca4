"""SpreadSubsample, which thins out the larger classes."""

import numpy as np

from wekabridge.arrays import Bools, Ints
from wekabridge.compiled import kernel
from wekabridge.core.options import at_least, option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.filters.sampling import SamplerScheme, rows_by_class
from wekabridge.javalike.random import generator, next_below


@kernel
def _draw_without_repeats(rows: Ints, random: Ints, taken: Bools, drawn: Ints) -> None:
    """Weka draws again and again until it hits a row that is not taken."""
    for i in range(len(drawn)):
        place = next_below(random, len(rows))
        while taken[place]:
            place = next_below(random, len(rows))
        taken[place], drawn[i] = True, rows[place]


class SpreadSubsampleScheme(SamplerScheme):
    classname = "weka.filters.supervised.instance.SpreadSubsample"
    takes_missing_class = False

    max_ratio: float = option(
        "-M",
        0.0,
        "Most rows of a class, as a multiple of the smallest class's; 1 makes them equal, and 0 is no limit.",
        java="m_DistributionSpread",
        allowed=at_least(0),
        fuzz=(0.5, 1.0, 2.5),
    )
    max_count: float = option(
        "-X",
        0.0,
        "Most rows of a class; 0 is no limit.",
        java="m_MaxCount",
        allowed=at_least(0),
        fuzz=(3.0, 20.7),
    )
    random_state: int = seed_option(java="m_RandomSeed")
    keep_weight: bool = option(
        "-W", False, "Weigh the rows so that each class keeps its total.", java="m_AdjustWeights"
    )

    def _check_together(self) -> None:
        self._set("max_count", float(int(min(self.max_count, 2**31 - 1))))

    def _counts(self, sizes: Ints) -> Ints:
        counts = (
            np.minimum(sizes, sizes.min() * self.max_ratio).astype(np.int64)
            if self.max_ratio
            else sizes.copy()
        )
        counts[sizes.argmin()] = sizes.min()
        return np.minimum(counts, int(self.max_count)) if self.max_count else counts

    def _sample(self, data: Dataset) -> tuple[Dataset, Ints]:
        classes, random = rows_by_class(data), generator(self.random_state)
        sizes = np.array(list(map(len, classes)))
        counts = self._counts(sizes)
        sources = np.empty(counts.sum(), np.int64)
        for rows, drawn in zip(classes, np.split(sources, np.cumsum(counts)[:-1]), strict=True):
            _draw_without_repeats(rows, random, np.zeros(len(rows), bool), drawn)
        sample = data.take(sources)
        if self.keep_weight:
            sample.weights = np.repeat(sizes / np.maximum(counts, 1), counts)
        return sample, sources
