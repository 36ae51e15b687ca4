"""Holding a native selection against live Weka."""

import numpy as np
import pytest

import wekabridge as wb


def assert_selects_as_weka(scheme, data):
    """The report, and every merit to the last bit. It gives False if both sides refuse the data."""
    specs = scheme.evaluator.option_string, scheme.search.option_string
    try:
        ours = wb.select(data, *specs)
    except wb.DataError:
        with pytest.raises((wb.WekaError, wb.DataError)):
            wb.WekaFilter(scheme.option_string).fit(data)
        return False
    theirs = wb.select(data, *specs, backend="weka")
    assert (ours.version, theirs.version) == (None, "3.9.7")
    assert (ours.names, ours.report) == (theirs.names, theirs.report)
    np.testing.assert_array_equal([*ours.merits, ours.subset_merit], [*theirs.merits, theirs.subset_merit])
    return True
