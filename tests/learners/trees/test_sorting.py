import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.javalike.sorting import weka_argsort


@given(st.lists(st.integers(0, 9), max_size=300))
def test_it_sorts(values):
    order = weka_argsort(np.array(values, float))
    assert sorted(order) == list(range(len(values)))
    assert [values[i] for i in order] == sorted(values)


def test_equal_values_are_left_in_wekas_order():
    assert weka_argsort(np.zeros(8)).tolist() == [0, 5, 4, 3, 2, 1, 6, 7]
