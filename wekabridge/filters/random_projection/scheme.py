"""Weka's RandomProjection filter: each output is a random sum of the columns."""

from typing import NoReturn

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.options import never, option, seed_option
from wekabridge.damage import NeedsWeka
from wekabridge.data.dataset import Dataset
from wekabridge.errors import StricterThanWekaError
from wekabridge.filters.projection.draws import SIGNS, SPARSE, random_matrix
from wekabridge.filters.projection.encoding import plain_encoding
from wekabridge.filters.projection.fitted import Projection
from wekabridge.filters.projection.scheme import ProjectionScheme, outliers_option
from wekabridge.javalike.serialization.objects import Object

_ENTRIES = {"Sparse1": SPARSE, "Sparse2": SIGNS, "Gaussian": None}


class FittedRandomProjection(Projection):
    stored_as = "RandomProjection"
    matrices = ("directions",)
    relation_suffix = "-weka.filters.supervised.attribute.NominalToBinary"

    directions: Floats  # a row for each encoded column, and a column for each output

    def _names(self) -> list[str]:
        return [f"K{number + 1}" for number in range(self.directions.shape[1])]

    def _factors(self) -> list[Floats]:
        return [self.directions]


class RandomProjectionScheme(ProjectionScheme):
    classname = "weka.filters.unsupervised.attribute.RandomProjection"
    same_on_both_backends = takes_weights = True
    weka_only_flags = ("-P", "-M")

    n_components: int = option(
        "-N", 10, "Number of outputs.", allowed=(lambda n: 1 <= n <= 10_000, "from 1 to 10000"), fuzz=(1, 3)
    )
    random_state: int = seed_option("-R", 42, "Seed of the random matrix.")
    distribution: str = option(
        "-D", "Sparse1", "`Sparse1`, `Sparse2` or `Gaussian`.", choices=tuple(_ENTRIES)
    )
    outliers: str = outliers_option("none", always_shown=never)

    def check(self, data: Dataset) -> None:
        # With such a class, Weka orders the labels by their mean class and encodes them another way.
        if data.class_attribute.type != "nominal" and any(a.values for a in data.attributes):
            raise StricterThanWekaError(
                f"{self.name} can encode nominal attributes only if the class is nominal. Put "
                "SupervisedNominalToBinary in front of it, or use PCA or RMPOD."
            )
        super().check(data)

    def _fit(self, data: Dataset) -> FittedRandomProjection:
        encoding = plain_encoding(data)
        if not len(encoding.sources):
            raise StricterThanWekaError(
                f"{self.name} has nothing to work on: there is no attribute but the class."
            )
        # Weka also draws an entry for the class, at the class's place among the columns.
        drawn = random_matrix(
            len(encoding.sources) + 1, self.n_components, self.random_state, _ENTRIES[self.distribution]
        )
        directions = np.delete(drawn, (encoding.sources < data.class_index).sum(), axis=0)
        return FittedRandomProjection(
            **self._common_fields(encoding, data), directions=np.ascontiguousarray(directions)
        )

    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> NoReturn:
        raise NeedsWeka(cls.classname)
