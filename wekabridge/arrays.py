"""Short names for the array types in annotations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[Any]  # integers of any width; compiled code mixes them freely with int
Bools = NDArray[np.bool_]
Records = NDArray[Any]  # a structured array
