import pickle
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import wekabridge as wb
from tests.support.live_filters import assert_same_table, unweighted
from tests.support.schemes import PROJECTIONS, fit_filter
from wekabridge.filters.projection.kernels import ordered_product
from wekabridge.javalike.sums import ordered_sum

EACH_FILTER = pytest.mark.parametrize("filter", ["PCA", "RMPOD -rank 2", "RandomProjection -D Gaussian"])


@given(st.integers(0, 4), st.integers(0, 11), st.integers(1, 20))
def test_a_product_adds_its_terms_from_left_to_right(height, depth, width):
    rng = np.random.default_rng(depth)
    rows, factor = rng.normal(size=(height, depth)), rng.normal(size=(depth, width))
    np.testing.assert_array_equal(ordered_product(rows, factor), ordered_sum(rows[:, None, :] * factor.T))


@EACH_FILTER
@given(seed=st.integers(0, 100), row=st.integers(0, 11))
def test_no_row_is_dropped_and_a_row_has_the_same_bits_alone(filter, seed, row):
    data = unweighted(seed)
    fitted, _ = fit_filter(filter, data)
    together, alone = fitted.transform(data), fitted.transform(data.take(slice(row, row + 1)))
    np.testing.assert_array_equal(together.column(-1), data.column(data.class_index))
    np.testing.assert_array_equal(alone.matrix[0], together.matrix[row])


@pytest.mark.parametrize("name", PROJECTIONS)
def test_a_fitted_filter_is_plain_values_that_do_not_grow_with_the_rows(name):
    data = wb.example("credit-g")
    fitted, _ = fit_filter(name, data)
    values = {field.name: getattr(fitted, field.name) for field in fields(fitted)}
    assert not len(values["header"])
    for value in (value for name, value in values.items() if name != "scheme"):
        assert isinstance(value, wb.Dataset | np.ndarray | str | int | tuple | None)
        assert max(getattr(value, "shape", [0])) < 100
    for copy in (type(fitted)(**values), pickle.loads(pickle.dumps(fitted))):
        assert_same_table(copy.transform(data), fitted.transform(data))


@EACH_FILTER
def test_columns_are_matched_by_name_and_compressed_rows_give_the_same(filter):
    data = wb.example("labor")
    fitted, _ = fit_filter(filter, data)
    backwards = data.replace(attributes=data.attributes[::-1], cells=data.matrix[:, ::-1], class_index=0)
    compressed = data.replace(cells=csr_array(data.matrix))
    assert_same_table(fitted.transform(backwards), fitted.transform(data))
    assert_same_table(fit_filter(filter, compressed)[1], fit_filter(filter, data)[1])


def test_an_output_never_takes_the_name_of_the_class_or_of_another():
    attributes = [wb.Attribute("a", "nominal", "xy"), wb.Attribute("a=y"), wb.Attribute("a=y_2")]
    data = wb.Dataset.from_numpy(np.array([[0, 1, 2], [1, 0, 3.0]]), attributes)
    _, rows = fit_filter("RMPOD -outliers none", data)
    assert [attribute.name for attribute in rows.attributes] == ["a=y", "a=y_3", "a=y_2"]


def spoiled(cell):
    data = wb.example("iris")
    cells = data.to_numpy()
    cells[3, 1] = cell
    return data.replace(cells=cells)


def with_text():
    data = with_attribute(wb.Attribute("s", "string"))
    return data.replace(pools={data.index_of("s"): ["text"] * 10})


def with_attribute(attribute):
    return wb.Dataset("r", [attribute, wb.Attribute("y", "nominal", "ab")], np.array([[0, 0], [1, 1.0]]))


def many_labels(count):
    attributes = [wb.Attribute("id", "nominal", map(str, range(count))), wb.Attribute("y", "nominal", "ab")]
    return wb.Dataset("r", attributes, np.column_stack([np.arange(count), np.zeros(count)]))


@pytest.mark.parametrize("filter", ["PCA", "RMPOD"])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: spoiled(np.inf), "attribute 'sepalwidth': it holds infinity"),
        (lambda: spoiled(1e200), "too large to square"),
        (lambda: wb.example("iris").take(slice(0)), "has no rows"),
        (lambda: wb.example("iris").take(slice(1)), "two rows or more"),
        (lambda: wb.example("iris").take(np.zeros(2, int)), "no attribute besides the class varies"),
        (lambda: wb.example("iris").replace(weights=np.arange(1.0, 151)), "row weights, but row 2 has 2.0"),
        (lambda: with_text(), "the string attribute 's'"),
        (lambda: with_attribute(wb.Attribute("w", weight=2)), "the weight of attribute 'w'"),
        (lambda: many_labels(10_001), "at most 10000 columns"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(filter, make, message):
    with pytest.raises(wb.DataError, match=message):
        fit_filter(filter, make())


def test_outliers_need_a_nominal_class():
    with pytest.raises(wb.DataError, match=r"'class' is numeric.*-outliers none"):
        fit_filter("RMPOD", wb.example("cpu"))
    assert wb.evaluate("RandomTree", wb.example("cpu"), filter="RMPOD -outliers none").correlation > 0.5
