from decimal import Context, Decimal

import numba
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wekabridge.javalike.logarithm import ln


@numba.njit
def compiled_ln(x):
    return ln(x)


@settings(max_examples=2000)
@given(st.floats(5e-324, 1e308) | st.floats(0.5, 2) | st.integers(1, 10**7).map(float))
@example(9170.0)  # the first whole number that the C library rounds the other way
def test_it_is_correctly_rounded(x):
    assert compiled_ln(x) == float(Decimal(x).ln(Context(prec=60)))
