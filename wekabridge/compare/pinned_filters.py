"""Replaying a filter on a machine whose linear algebra rounds in another way.

Such a machine finds other last bits, and may find other signs, which is enough to change a tree. So a
snapshot pins the matrices that the fit found, and replay projects with those, in a fixed order of sums.
The machine's own fit is still checked, by a measure that signs and rounding do not move.
"""

from dataclasses import fields, replace

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.filters.encoding import Encoding
from wekabridge.filters.fitted import FittedFilter
from wekabridge.models.filter_options import FilterOptions
from wekabridge.models.outliers import without_misclassified

Pins = dict[str, Floats]

_SIZES = "output_sizes"
_ROUNDING = 1e-6  # as a share of the largest output


def pins_of(fitted: FittedFilter, rows: Dataset) -> Pins:
    """The filter's own matrices, and the root mean square of each output on the rows that it is fitted on."""
    names = {field.name for field in fields(fitted)} - {field.name for field in fields(Encoding)}
    matrices = {
        name: value for name in sorted(names) if isinstance(value := getattr(fitted, name), np.ndarray)
    }
    return matrices | {_SIZES: np.sqrt(np.mean(fitted.values(rows) ** 2, axis=0))}


def pinned(
    options: FilterOptions, own: FittedFilter, rows: Dataset, filtered: Dataset, pins: Pins
) -> tuple[FittedFilter, Dataset, str | None]:
    """The recorded filter and its training rows; or this machine's `own`, and how it differs from that."""
    found = pins_of(own, rows)
    if all(np.array_equal(found[name], pins[name], equal_nan=True) for name in pins):
        return own, filtered, None
    ours, theirs = found[_SIZES], pins[_SIZES]
    if len(ours) != len(theirs):
        return own, filtered, f"{options.owner()} makes {len(ours)} outputs, but {len(theirs)} were recorded"
    for output in np.flatnonzero(~(np.abs(ours - theirs) <= _ROUNDING * theirs.max())):
        sizes = f"a root mean square of {ours[output]:.9g}, but {theirs[output]:.9g} was recorded"
        return own, filtered, f"output {output + 1} of {options.owner()} has {sizes}. That is beyond rounding"
    fitted = replace(own, **{name: pins[name] for name in pins if name != _SIZES})  # type: ignore[arg-type]
    filtered = fitted.transform(rows)
    return fitted, without_misclassified(filtered)[0] if options.removes_outliers else filtered, None
