import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.live import ask
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.random import generator, next_below, next_double, next_int32, shuffle, wrap32

SEEDS = [0, 1, 42, -1, 2**31, 2**63 - 1, -(2**63)]


@numba.njit
def draw_double(random):
    return next_double(random)


@pytest.mark.weka
@pytest.mark.parametrize("seed", SEEDS)
def test_draws_are_javas(seed):
    # Half of all draws below 2^30 + 1 are rejected and drawn again.
    requests = ["int", "double", 1, 2, 3, 10, 1024, 2**30, 2**30 + 1, 2**31 - 1] * 40
    random, unbounded = generator(seed), {"int": next_int32, "double": draw_double}
    ours = [unbounded[r](random) if r in unbounded else next_below(random, r) for r in requests]
    assert ours == ask("draws", seed, requests)


@pytest.mark.weka
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [1, 2, 257])
def test_shuffle_is_wekas(seed, size):
    rows = np.arange(size)
    numbered = Dataset("rows", [Attribute("row")], rows.reshape(-1, 1).astype(float))
    shuffle(rows, generator(seed))
    assert rows.tolist() == ask("shuffled", numbered, seed).column(0).tolist()


@given(st.integers(-(2**63), 2**63 - 1))
def test_wrap32_is_a_cast_to_int(number):
    assert wrap32(number) == np.int64(number).astype(np.int32)
