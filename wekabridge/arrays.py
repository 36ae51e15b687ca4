"""The types of the arrays that the package works on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[Any]  # integers of any width; compiled code mixes them freely with int
Bools = NDArray[np.bool_]
Records = NDArray[Any]  # a structured array


def read_only(matrix: Floats) -> Floats:
    """A matrix in the one layout that compiled code is built for, whatever the caller's was."""
    view = np.ascontiguousarray(matrix, np.float64).view()
    view.setflags(write=False)
    return view


def codes_of(cells: Floats) -> Ints:
    """Cells that hold indices, as integers, with -1 for a missing one."""
    return np.where(np.isnan(cells), -1, cells).astype(np.int64)
