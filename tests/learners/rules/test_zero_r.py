import numpy as np
import pytest

import wekabridge as wb
from tests.support.parity import assert_same_as_weka
from tests.support.random_data import hard_data

TEXT = wb.Dataset(
    "notes",
    [wb.Attribute("note", "string"), wb.Attribute("day", "date")],
    np.array([[0, 1e12], [1, 2e12], [0, np.nan]]),
    pools={0: ["a", "b"]},
)


def test_each_class_is_counted_from_one():
    assert wb.ZeroR().fit([[0], [1], [2]], ["a", "b", "b"]).predict_proba([[7]]).tolist() == [[0.4, 0.6]]


@pytest.mark.weka
@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("rows", [0, 1, 30])
def test_few_rows_and_weights_give_wekas_bits(numeric, rows):
    assert_same_as_weka("ZeroR", hard_data(rows, numeric_class=numeric).take(slice(rows)))


@pytest.mark.weka
def test_it_takes_text_and_a_date_class_and_such_a_model_is_saved(tmp_path):
    assert_same_as_weka("ZeroR", TEXT)
    wb.save(wb.ZeroR().fit(TEXT), tmp_path / "m.wbm")
    assert wb.load(tmp_path / "m.wbm").predict(TEXT).tolist() == [1.5e12] * 3


@pytest.mark.filterwarnings("error")
def test_new_labels_in_the_columns_do_not_matter():
    fitted = wb.ZeroR().fit([{"id": "a"}, {"id": "b"}, {"id": "c"}], ["x", "y", "y"])
    assert fitted.predict([{"id": "d"}, {"id": "e"}]).tolist() == ["y", "y"]
