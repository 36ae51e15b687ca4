"""Weka's RandomProjection filter: each output is a random sum of the columns."""

from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.filters.draws import random_matrix
from wekabridge.filters.encoding import Encoding
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.kernels import ordered_product


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FittedRandomProjection(FittedFilter):
    relation_suffix = "-weka.filters.supervised.attribute.NominalToBinary"

    directions: Floats  # a row for each encoded column, and a column for each output

    def _names(self) -> list[str]:
        return [f"K{number + 1}" for number in range(self.directions.shape[1])]

    def _project(self, encoded: Floats) -> Floats:
        return ordered_product(encoded, self.directions)


def random_directions(encoding: Encoding, count: int, seed: int, entries: tuple[float, ...] | None) -> Floats:
    # Weka also draws an entry for the class, at the class's place among the columns.
    drawn = random_matrix(len(encoding.sources) + 1, count, seed, entries)
    unused = int((encoding.sources < encoding.header.class_index).sum())
    return np.ascontiguousarray(np.delete(drawn, unused, axis=0))
