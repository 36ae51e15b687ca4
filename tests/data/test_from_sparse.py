import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

from tests.support.strategies import datasets
from wekabridge import Attribute, DataError, Dataset
from wekabridge.data.summary import summarise
from wekabridge.formats.arff import dumps

VALUES = np.array([[0, 2], [1, 0]])


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.lil_matrix])
def test_a_matrix_and_its_labels_become_sparse_arff(kind):
    data = Dataset.from_scipy(kind(VALUES), ["a", "b"], y=["yes", "no"], weights=[1, 2])
    assert dumps(data).endswith("class {no,yes}\n\n@data\n{1 2,2 yes}\n{0 1},{2.0}\n")


@given(datasets(types=("numeric", "nominal", "date"), weighted=False))
def test_a_data_set_survives_as_a_matrix(data):
    back = Dataset.from_scipy(data.to_scipy(), data.attributes)
    assert (back.attributes, back.rows()) == (data.attributes, data.rows())


@given(datasets(types=("numeric", "nominal", "string", "date")))
def test_the_summary_is_the_same_whether_cells_are_held_sparse_or_dense(data):
    assert summarise(data.replace(cells=data.to_scipy())) == summarise(data.replace(cells=data.matrix))


def test_a_matrix_too_large_to_be_dense_goes_both_ways():
    matrix = sparse.coo_array(([1.0, 2.0], ([9, 9], [5, 5])), shape=(2_000_000, 20_000))
    back = Dataset.from_scipy(matrix).to_scipy()
    assert (back.shape, back.nnz, back[9, 5]) == (matrix.shape, 1, 3)


def test_the_users_matrix_is_not_shared():
    matrix = sparse.csr_array(VALUES * 1.0)
    data = Dataset.from_scipy(matrix)
    matrix.data[:] = data.to_scipy().data[:] = 7
    assert data.rows() == VALUES.tolist()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"attributes": ["a"]}, "1 attributes for 2 columns"),
        ({"attributes": ["a", Attribute("b", "nominal", "xy")]}, "2 is not the index of a value of b"),
        ({"attributes": ["a", Attribute("b", "string")]}, "cannot hold b"),
        ({"attributes": ["a", "class"], "y": [1, 2]}, "two columns are named"),
        ({"y": [1]}, "each of 2 rows"),
    ],
)
def test_a_header_that_does_not_fit_is_refused(options, words):
    with pytest.raises(DataError, match=words):
        Dataset.from_scipy(sparse.csr_array(VALUES), **options)
