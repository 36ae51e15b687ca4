"""The supervised Resample, which draws a sample of each class."""

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.compiled import kernel
from wekabridge.core.options import at_least, option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.filters.sampling import SamplerScheme, rows_by_class
from wekabridge.javalike.random import generator, next_below


@kernel
def _draw_with_repeats(rows: Ints, random: Ints, drawn: Ints) -> None:
    for i in range(len(drawn)):
        drawn[i] = rows[next_below(random, len(rows))]


@kernel
def _move_draws_to_the_end(rows: Ints, random: Ints, count: int) -> None:
    for last in range(len(rows) - 1, len(rows) - 1 - count, -1):
        other = next_below(random, last + 1)
        rows[last], rows[other] = rows[other], rows[last]


class ResampleScheme(SamplerScheme):
    classname = "weka.filters.supervised.instance.Resample"
    takes_missing_class = False

    bias: float = option(
        "-B",
        0.0,
        "From 0, which keeps the classes' shares, to 1, which makes them equal.",
        java="m_BiasToUniformClass",
        allowed=(lambda bias: 0 <= bias <= 1, "from 0 to 1"),
        fuzz=(0.3, 1.0),
    )
    random_state: int = seed_option(java="m_RandomSeed")
    percent: float = option(
        "-Z",
        100.0,
        "Size of the sample, in percent.",
        java="m_SampleSizePercent",
        allowed=at_least(0),
        fuzz=(33.3, 70.0, 250.0),
    )
    replace: bool = option(
        "-no-replacement", True, "Let a row be drawn more than once.", java="not m_NoReplacement"
    )
    invert: bool = option(
        "-V", False, "With `-no-replacement`: take the rows that were not drawn.", java="m_InvertSelection"
    )

    def _check_together(self) -> None:
        if self.invert and self.replace:
            raise OptionError("-V needs -no-replacement")
        if self.percent > 100 and not self.replace:
            raise OptionError("-no-replacement cannot draw more than 100 percent")

    def _draw(self, rows: Ints, count: int, random: Ints) -> Ints:
        if self.replace:
            _draw_with_repeats(rows, random, drawn := np.empty(count, np.int64))
            return drawn
        left = max(0, len(rows) - count)
        _move_draws_to_the_end(rows, random, len(rows) - left)
        return rows[:left] if self.invert else rows[left:]

    def _sample(self, data: Dataset) -> tuple[Dataset, Ints]:
        self._check_size(self.percent / 100 * len(data), data)
        classes, random = rows_by_class(data), generator(self.random_state)
        equal_share = self.bias * len(data) / len(classes)
        drawn = [
            self._draw(rows, int(self.percent / 100 * ((1 - self.bias) * len(rows) + equal_share)), random)
            for rows in classes
        ]
        sources = np.concatenate(drawn)
        return data.take(sources), sources
