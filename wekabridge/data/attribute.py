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

    Parameters
    ----------
    name : str
        The column's name.
    type : {"numeric", "nominal", "string", "date", "relational"}, default="numeric"
        What its cells hold.
    values : sequence of str
        A nominal attribute's labels, in declared order.
    date_format : str
        A date's Java pattern.
    attributes : sequence of Attribute
        The columns inside a relational attribute.
    weight : float, default=1.0
        The attribute's weight.

    Examples
    --------
    >>> wb.Attribute("play", "nominal", ["yes", "no"]).values
    ('yes', 'no')
    """

    name: str
    type: AttributeType = "numeric"
    values: tuple[str, ...] = ()
    date_format: str = DEFAULT_DATE_FORMAT
    attributes: tuple["Attribute", ...] = ()
    weight: float = 1.0

    def __post_init__(self) -> None:
        if type(self.values) is not tuple or type(self.attributes) is not tuple:
            object.__setattr__(self, "values", tuple(self.values))
            object.__setattr__(self, "attributes", tuple(self.attributes))


def check_codes(codes: Floats, n_values: Ints | int, name_at: Callable[[int], str]) -> None:
    """Refuse a cell that is neither missing nor the index of one of its attribute's `n_values`."""
    wrong = np.flatnonzero((codes < 0) | (codes >= n_values) | (codes > np.floor(codes)))
    if len(wrong):
        cell, name = codes[wrong[0]], name_at(int(wrong[0]))
        raise DataError(f"{cell:g} is not the index of a value of {name}. A missing one is NaN.")


def distinct_cells(cells: Floats) -> Floats:
    """The values of a column that are not missing, in order and each once."""
    return np.unique(cells[~np.isnan(cells)])
