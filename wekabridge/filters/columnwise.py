"""Two filters that only come from Weka's model files. Each output is made from one attribute."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.filters.fitted import FittedFilter


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedReplacement(FittedFilter):
    """ReplaceMissingValues. The encoding's `fills` do all the work."""

    def _names(self) -> list[str]:
        return self.columns

    def _project(self, encoded: Floats) -> Floats:
        return encoded


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedDiscretize(FittedFilter):
    """A binned column becomes the number of its cuts that lie below the value. Others pass through."""

    binned: Ints  # the encoded columns that are binned
    starts: Ints  # for each of those, where its cuts start; and last, the number of cuts
    cuts: Floats

    def _names(self) -> list[str]:
        return self.columns

    def _project(self, encoded: Floats) -> Floats:
        for column, (start, stop) in zip(self.binned.tolist(), pairwise(self.starts.tolist()), strict=True):
            values = encoded[:, column]
            # Weka takes the first cut that the value does not pass, even if a later one is lower.
            bins = np.searchsorted(np.fmax.accumulate(self.cuts[start:stop]), values)
            encoded[:, column] = np.where(np.isnan(values), np.nan, bins)
        return encoded
