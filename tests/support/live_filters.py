"""The filter tests' way to real Weka, and their data."""

import numpy as np

from tests.support.random_data import hard_data
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def ask(question, *arguments):
    return worker_for(main_weka()).call(f"tests.support.in_weka.filters:{question}", *arguments)


def unweighted(seed, **options):
    data = hard_data(seed, **options)
    return data.replace(weights=np.ones(len(data)))


def assert_same_table(ours, theirs):
    assert (ours.relation, ours.attributes) == (theirs.relation, theirs.attributes)
    assert ours.class_index == theirs.class_index
    for part in ("matrix", "weights", "sparse_rows"):
        np.testing.assert_array_equal(getattr(ours, part), getattr(theirs, part))
