"""Java's `StrictMath.log`, which its specification defines as the method of fdlibm.

That is not correctly rounded, so no other logarithm gives the same Gaussian draws.
"""

import numpy as np

from wekabridge.arrays import Floats

_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
# The series of ln((1 + s) / (1 - s)) in s², as two interleaved polynomials with the highest power first.
_ODD = (
    1.479819860511658591e-01,
    1.818357216161805012e-01,
    2.857142874366239149e-01,
    6.666666666666735130e-01,
)
_EVEN = (1.531383769920937332e-01, 2.222219843214978396e-01, 3.999999999940941908e-01)


def strict_ln(x: Floats) -> Floats:
    """ln x for positive normal numbers."""
    lead = (x.view(np.int64) >> 32) & 0xFFFFF  # the first 20 bits of the fraction choose the formula
    mantissa, exponent = np.frexp(x)
    below_root_two = lead < 0x6A09C
    f, k = np.where(below_root_two, 2 * mantissa, mantissa) - 1, exponent - below_root_two
    s, low = f / (2 + f), k * _LN2_LOW
    square, half = s * s, 0.5 * f * f
    series = square * np.polyval(_ODD, square * square) + square * square * np.polyval(_EVEN, square * square)
    shortfall = np.select(
        [(lead + 2) & 0xFFFFF < 3, (lead >= 0x6147A) & (lead <= 0x6B851)],
        [f * f * (0.5 - f * (1 / 3)) - low, half - (s * (half + series) + low)],
        s * (f - series) - low,
    )
    return np.asarray(k * _LN2_HIGH - (shortfall - f))
