"""The same rows are matched to a header alike, whichever form they come in."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wekabridge as wb
from wekabridge.data.matching import conform
from wekabridge.data.origin import Origin

CLASS = wb.Attribute("y", "nominal", "pq")
NUMBERS = [wb.Attribute("a"), CLASS, wb.Attribute("b"), wb.Attribute("c")]
LABELS = [wb.Attribute("a", "nominal", "01"), CLASS, wb.Attribute("b"), wb.Attribute("c", "nominal", "210")]
HEADERS = [
    wb.Dataset.from_attributes("h", attributes, class_index=1, origin=origin)
    for attributes in (NUMBERS, LABELS)
    for origin in (Origin(), Origin(missing=("2",)), Origin(ignored=frozenset("b")))
]
VALUES = st.sampled_from([0, 1, 2, 1.0, 2.5, np.float64(1), np.float32(2), None, np.nan, True, "1", "?", "x"])


def outcome(rows, header):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            cells = conform(rows, header).matrix
        except wb.DataError as error:
            return str(error)
    return repr((cells + 0.0).tolist()), [str(warning.message) for warning in caught]


@pytest.mark.parametrize("header", HEADERS)
@given(st.sampled_from(["abc", "cab", "ac", "ab", "yAbzc"]), st.lists(VALUES, min_size=5, max_size=5))
def test_a_dict_is_matched_as_a_frame_of_one_row_is(header, names, values):
    row = dict(zip(names, values, strict=False))
    expected = outcome(pd.DataFrame([row], dtype=object), header.header())
    assert outcome(row, header) == outcome([row], header) == expected
    if not isinstance(expected, str):
        long = outcome(pd.DataFrame([row] * 17, dtype=object), header)
        assert isinstance(long, str) or long[0].startswith(expected[0][:-1])


@pytest.mark.parametrize("header", HEADERS[:2] + HEADERS[3:5])
@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 2, 3, np.nan]), min_size=3, max_size=3), min_size=1))
def test_a_sparse_matrix_is_matched_as_its_array_is(header, rows):
    dense = np.array(rows)
    assert outcome(csr_array(dense), header) == outcome(dense, header)


@pytest.mark.parametrize("header", HEADERS)
def test_sparse_data_under_another_header_stays_sparse(header):
    attributes = [wb.Attribute("c", "nominal", "012"), wb.Attribute("b"), wb.Attribute("a", "nominal", "01")]
    cells = np.array([[0, 0, 0], [2, 2, 1], [1, np.nan, 0]])
    sparse = wb.Dataset.from_scipy(csr_array(cells), attributes)
    assert not isinstance(conform(sparse, header).cells, np.ndarray)
    assert outcome(sparse, header) == outcome(pd.DataFrame(cells, columns=list("cba")), header)


@pytest.mark.parametrize("n_rows", [1, 17])
def test_an_absent_column_of_numbers_is_missing(n_rows):
    for header in HEADERS[2], HEADERS[5]:
        rows = conform(pd.DataFrame({"a": [1] * n_rows, "c": 1}), header)
        assert np.isnan(rows.column(2)).all()
