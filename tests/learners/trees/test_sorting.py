import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.compiled import kernel
from wekabridge.javalike.sorting import new_spare, sort_items, weka_argsort


@kernel
def sort_with_guide(items, guide, spare):
    sort_items(items, guide, spare)


@given(st.lists(st.integers(0, 9), max_size=300))
def test_it_sorts(values):
    order = weka_argsort(np.array(values, float))
    assert sorted(order) == list(range(len(values)))
    assert [values[i] for i in order] == sorted(values)


@given(st.lists(st.integers(0, 400) | st.just(400), max_size=300))
def test_a_guide_does_not_change_the_order_of_ties(ranks):
    items = np.array(ranks, np.int64) << 32 | np.arange(len(ranks))
    sort_with_guide(items, np.sort(items), new_spare(len(items)))
    assert (items & 0xFFFFFFFF).tolist() == weka_argsort(np.array(ranks)).tolist()


def test_equal_values_are_left_in_wekas_order():
    assert weka_argsort(np.zeros(8)).tolist() == [0, 5, 4, 3, 2, 1, 6, 7]
