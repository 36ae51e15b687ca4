"""The declaration of one column."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.errors import DataError

AttributeType = Literal["numeric", "nominal", "string", "date", "relational"]

DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
DEEPEST_NESTING = 16
TOO_DEEP = f"relational attributes are nested more than {DEEPEST_NESTING} deep."


@dataclass(frozen=True, slots=True)
class Attribute:
    """A column's name and type.

    `values` are a nominal attribute's labels in declared order, `date_format` is a date's Java
    pattern, and `attributes` are the columns inside a relational attribute.
    """

    name: str
    type: AttributeType = "numeric"
    values: tuple[str, ...] = ()
    date_format: str = DEFAULT_DATE_FORMAT
    attributes: tuple["Attribute", ...] = ()
    weight: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        object.__setattr__(self, "attributes", tuple(self.attributes))


def check_codes(codes: Floats, n_values: Ints | int, name_at: Callable[[int], str]) -> None:
    """Refuse a cell that is neither missing nor the index of one of its attribute's `n_values`."""
    wrong = np.flatnonzero((codes < 0) | (codes >= n_values) | (codes > np.floor(codes)))
    if len(wrong):
        cell, name = codes[wrong[0]], name_at(int(wrong[0]))
        raise DataError(f"{cell:g} is not the index of a value of {name}. A missing one is NaN.")
