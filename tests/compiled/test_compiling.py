"""What our way of compiling changes in Numba's. These are the tests to run on a new release of Numba."""

import gc
from typing import NamedTuple

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.compiled import inlined, kernel, routine


class Inner(NamedTuple):
    scale: float
    cells: np.ndarray


class Outer(NamedTuple):
    flag: bool
    inner: Inner
    counts: np.ndarray
    pair: tuple[int, int]


@routine
def scaled(inner, row, column):
    scale, cells = inner
    return scale * cells[row, column]


@kernel
def use_members(outer, row, column):
    outer.counts[0] += outer.pair[1]
    outer[-2][-1] += outer.counts[0]
    return scaled(outer.inner, row, column) if outer.flag else 0.0


@pytest.mark.parametrize("arrange", [np.array, np.asfortranarray, lambda cells: cells[::-1, ::2]])
@given(row=st.integers(-3, 2), column=st.integers(-2, 1), flag=st.booleans())
def test_tuples_and_elements_mean_what_they_do_in_python(arrange, row, column, flag):
    cells = arrange(np.arange(12.0).reshape(3, 4))
    outer = Outer(flag, Inner(0.5, cells), np.array([1, 2], np.int8), (3, 4))
    assert use_members(outer, row, column) == (0.5 * cells[row, column] if flag else 0)
    assert outer.counts.tolist() == [5, 7]


@inlined
def tail(values):
    return values[1:]


@kernel
def clear_tail(values, step):
    rest = tail(values)
    for i in range(0, len(rest), step):
        rest[i] = 0


@kernel
def clear_rows(table, step):
    for row in range(len(table)):
        clear_tail(table[row], step)


def test_a_kernel_can_call_another_and_a_routine_can_return_part_of_an_array():
    table = np.ones((2, 3))
    clear_tail(table[0], 1)
    clear_rows(table, 2)
    assert table.tolist() == [[1, 0, 0], [1, 0, 1]]


def test_an_error_in_a_callee_reaches_python():
    with pytest.raises(ValueError, match="must not be zero"):
        clear_rows(np.ones((2, 3)), 0)


def test_numba_still_compiles_other_code_which_may_call_ours():
    doubled = numba.njit(lambda cells: cells * scaled((2.0, cells), 0, 0))
    assert doubled(np.array([[1.0, 3.0]])).tolist() == [[2, 6]]


@pytest.mark.parametrize(("collecting", "dtype"), [(False, np.int8), (True, np.int16)])
def test_the_collector_is_left_as_it_was(collecting, dtype):
    (gc.enable if collecting else gc.disable)()
    try:
        clear_tail(np.ones(2, dtype), 1)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


def test_a_closure_is_refused():
    factor = 2
    with pytest.raises(TypeError, match="closure"):
        kernel(lambda x: factor * x)
