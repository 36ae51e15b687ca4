"""The filter tests' way to real Weka, and their data."""

import numpy as np

from tests.support.parity import four_rows_in_five
from tests.support.random_data import hard_data
from wekabridge.comparison.filter_trial import without_strings
from wekabridge.comparison.refusals import judge_filter_refusal
from wekabridge.comparison.tables import first_table_difference
from wekabridge.errors import DataError
from wekabridge.filters.real_weka.scheme import WekaFilterScheme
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


def assert_filters_as_weka(scheme, data):
    """On four rows in five, and then on all as later rows. It gives False if the rows are rightly refused."""
    train = four_rows_in_five(data)
    try:
        ours = scheme.fit_for_training(train)
    except DataError:
        explained, reason = judge_filter_refusal(scheme, train, data)
        assert explained, reason
        return False
    theirs = WekaFilterScheme.in_full(scheme.option_string).fit_for_training(train)
    assert first_table_difference(ours.rows, theirs.rows) is None
    if data.pools and scheme.weka_mixes_up_strings:
        data = without_strings(data)
    assert first_table_difference(ours.fitted.transform(data), theirs.fitted.transform(data)) is None
    assert ours.fitted.printed_spec == theirs.fitted.printed_spec
    return True
