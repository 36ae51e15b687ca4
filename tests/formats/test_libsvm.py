import io

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from tests.support.saving import write_file
from wekabridge.errors import FormatError
from wekabridge.formats import arff, libsvm
from wekabridge.formats.examples import example


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_comments_blank_lines_and_any_order_are_read(ending):
    content = b"\xef\xbb\xbf# about\n+1 3:.5\t1:2e0 # why\n\n  \n-1\n 2 2:nan ".replace(b"\n", ending)
    data = libsvm.read(content, "folder/a.libsvm.gz", None)
    assert (data.relation, [a.name for a in data.attributes]) == ("a", ["att_1", "att_2", "att_3", "class"])
    assert data.rows() == [[2, 0, 0.5, 1], [0, 0, 0, -1], [0, None, 0, 2]]


@pytest.mark.parametrize("zero_based", [True, False])
def test_scikit_learns_files_are_read(zero_based):
    matrix, stream = example("iris").matrix, io.BytesIO()
    dump_svmlight_file(matrix[:, :-1], matrix[:, -1], stream, zero_based=zero_based, comment="iris")
    np.testing.assert_array_equal(libsvm.read(stream.getvalue(), "a", None).matrix, matrix)


def test_scikit_learn_reads_ours_with_a_last_column_of_zeros(tmp_path):
    data = arff.loads(
        "@relation r\n@attribute a real\n@attribute b real\n@attribute c {x,y}\n@data\n1e-9,0,y"
    )
    X, y = load_svmlight_file(write_file(libsvm, data, tmp_path / "a.libsvm"))
    assert (X.toarray().tolist(), y.tolist()) == ([[1e-9, 0]], [1])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cat 1:2", "'cat' is not a number"),
        ("1 1:x", "'x' is not a number"),
        ("1:2 3:4", "a number for the class, found '1:2'"),
        ("1,2 3:4", "a number for the class"),
        ("1 2 3", "expected index:value, found '2'"),
        ("1 2:", "expected index:value"),
        ("1 -2:1", "expected index:value"),
        ("1 qid:3 1:1", "query ids"),
        ("1 2:1 1:1 2:1", "the index 2 is given twice"),
    ],
)
def test_a_faulty_line_is_located_and_explained(line, words):
    with pytest.raises(FormatError) as caught:
        libsvm.read(f"1 1:1\r\n# note\r\n0\r\n{line}\r\n1 1:1".encode(), "a", None)
    assert caught.value.line == 4
    assert words in caught.value.cause
