"""How closely a candidate must agree with Weka, and the test of equivalent accuracy."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.comparison.differences import TOLERANCE
from wekabridge.errors import OptionError, did_you_mean

LEVELS = ("model", "probabilities", "labels", "accuracy")  # from the strictest

_APPLIES_TO = {"tolerance": LEVELS[:2], "share": ("labels",), "margin": ("accuracy",)}
_NORMAL_95 = 1.6448536269514722


@dataclass(frozen=True)
class Standard:
    """How closely a candidate must agree. With no `level`, it is the strictest that can be checked."""

    level: str | None = None
    tolerance: float = TOLERANCE
    share: float = 1.0
    margin: float = 0.02


def standard_of(level: str | None = None, **limits: float | None) -> Standard:
    """The checked standard. A limit that serves one level chooses it, and one with no effect is refused."""
    if level is not None and level not in LEVELS:
        raise OptionError(
            f"there is no level '{level}'.{did_you_mean(str(level), LEVELS)} They are {', '.join(LEVELS)}."
        )
    given = {name: value for name, value in limits.items() if value is not None}
    level = level or ("labels" if "share" in given else "accuracy" if "margin" in given else None)
    for name, value in given.items():
        number = isinstance(value, Real) and not isinstance(value, bool)
        # At the far end of its range, each would let any candidate pass.
        if not number or not (0 < value <= 1 if name == "share" else 0 <= value < 1):
            bounds = "above 0 and at most 1" if name == "share" else "from 0 to below 1"
            raise OptionError(f"{name} must be a number {bounds}, not {value!r}.")
        if level is not None and level not in _APPLIES_TO[name]:
            raise OptionError(f"{name} has no effect at the level '{level}'. Leave it out.")
    return Standard(level, **{name: float(value) for name, value in given.items()})


@dataclass(frozen=True)
class Accuracy:
    """Shares of the held-out weight. `low` to `high` is the 90% interval of native minus Weka."""

    native: float
    weka: float
    low: float
    high: float

    def equivalent(self, margin: float) -> bool:
        """Two one-sided tests at 5% each: the whole interval must lie within the margin."""
        return -margin <= self.low and self.high <= margin


def paired_accuracy(actual: Floats, weights: Floats, native: Floats, weka: Floats) -> Accuracy | None:
    """From each held-out row's class, and the two predictions of it. None if no row has a class."""
    known = ~np.isnan(actual) & (weights > 0)
    if not known.any():
        return None
    shares = weights[known] / weights[known].sum()
    ours, theirs = (native == actual)[known], (weka == actual)[known]
    accuracies = float(shares @ ours), float(shares @ theirs)
    if np.array_equal(native, weka, equal_nan=True):
        return Accuracy(*accuracies, 0.0, 0.0)
    # Agresti and Min's interval for paired shares, which adds half a row to each cell of their table.
    rows = 1 / float(shares @ shares)  # Kish's effective number
    won, lost = (rows * float(shares @ only) + 0.5 for only in (ours & ~theirs, theirs & ~ours))
    rows += 2
    reach = _NORMAL_95 * math.sqrt(won + lost - (won - lost) ** 2 / rows) / rows
    return Accuracy(*accuracies, (won - lost) / rows - reach, (won - lost) / rows + reach)
