import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_equal

from tests.support.live import ask
from tests.support.made_up import answered_folds, texts_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.jvm.scoring import weka_figures
from wekabridge.metrics.figures import measure
from wekabridge.metrics.text import confusion_text

seeds = st.integers(0, 2**32)


def one_fold(actual, distributions, weights=None):
    distributions = np.array(distributions, float)
    target = Attribute("class", "nominal", [f"c{c}" for c in range(distributions.shape[1])])
    weights = None if weights is None else np.array(weights, float)
    data = Dataset("rows", [target], np.array(actual, float).reshape(-1, 1), weights=weights)
    return [(data, data, distributions)]


def assert_same_as_weka(folds):
    figures, texts = ask("score", folds)
    metrics = measure(folds)
    assert comparable(metrics.figures()) == comparable(figures)
    for ours, wekas in zip(texts_of(metrics), texts, strict=True):
        assert wekas is None or ours == wekas  # Weka cannot print every matrix


def comparable(figures):
    return {name: None if np.isnan(value) else value for name, value in figures.items()}


@pytest.mark.weka
@pytest.mark.parametrize("first", range(0, 300, 100))
def test_figures_and_text_are_wekas_to_the_last_bit(first):
    for seed in range(first, first + 100):
        assert_same_as_weka(answered_folds(seed))


@pytest.mark.weka
@pytest.mark.parametrize(
    "weight", [0, 1e-9, 1e-6, 0.005, 0.5, 0.99, 2.7, 2.01, 999, 1000, 1000.25, 1e6, 1e12]
)
@pytest.mark.parametrize("n_labels", [2, 26, 27])
def test_layout_follows_the_size_of_the_counts(weight, n_labels):
    answers = np.vstack([np.eye(n_labels)[[0, 0, 1]], np.zeros(n_labels)])
    assert_same_as_weka(one_fold([0, 1, np.nan, 1], answers, [weight] * 4))


@pytest.mark.weka
@pytest.mark.parametrize(
    ("actual", "distributions"),
    [
        ([np.nan, np.nan], [[1, 0], [0.3, 0.7]]),
        ([0, 1], [[0, 0], [0, 0]]),
        ([0, 1], [[0.5, 0.5], [0.5, np.nextafter(0.5, 1)]]),
        ([0, 1, 1], [[0.0, 1], [-0.0, 1], [0.4, 0.6]]),
        ([0, 1, 1, 0], [[np.nan, np.nan], [0.2, 0.8], [np.nan, np.nan], [0.7, 0.3]]),
        ([0, 1, 1, 0], [[0.5, np.nan], [0.2, 0.8], [np.nan, 0.5], [0.7, 0.3]]),
    ],
    ids=["no known class", "all unclassified", "last-bit tie", "signed zero", "no numbers", "some numbers"],
)
def test_odd_predictions_are_scored_as_in_weka(actual, distributions):
    assert_same_as_weka(one_fold(actual, distributions))


@pytest.mark.weka
@pytest.mark.parametrize("seed", range(8))
def test_weka_figures_has_the_same_names_and_values(seed):
    folds = answered_folds(seed)
    assert_equal(weka_figures(iter(folds)), measure(folds).figures())


def test_a_matrix_that_weka_cannot_print_is_readable():
    text = confusion_text(measure(one_fold([0, 1], np.eye(2), [0.02, 0.03])))
    assert text.splitlines()[2:] == [
        "  a     b      <-- classified as",
        "  0.02  0    |     a = c0",
        "  0     0.03 |     b = c1",
    ]


def test_answers_of_the_wrong_shape_are_refused():
    [(train, test, distributions)] = one_fold([0, 1], np.eye(2))
    with pytest.raises(DataError, match=r"\(2, 1\), not \(2, 2\)"):
        measure([(train, test, distributions[:, :1])])


@given(seeds)
def test_every_test_row_is_counted_once(seed):
    folds = answered_folds(seed)
    m = measure(folds)
    assert m.total + m.ignored == pytest.approx(sum(test.weights.sum() for _, test, _ in folds))
    if m.labels:
        assert m.correct + m.incorrect + m.unclassified == pytest.approx(m.total)
        assert m.confusion.trace() == pytest.approx(m.correct)


@given(st.lists(st.integers(0, 2), min_size=1))
def test_perfect_answers_score_perfectly(actual):
    actual = [0, 1, 2, *actual]
    m = measure(one_fold(actual, np.eye(3)[actual]))
    assert (m.percent_correct, m.kappa, m.mean_absolute_error, m.weighted.roc_area) == (100, 1, 0, 1)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 4)), min_size=1))
def test_roc_area_is_the_share_of_pairs_in_order(rows):
    actual, scores = np.array([(0, 2), (1, 2), *rows]).T
    m = measure(one_fold(actual, np.column_stack([scores / 4, 1 - scores / 4])))
    signs = np.sign(scores[actual == 0, None] - scores[actual == 1])
    assert m.by_class.roc_area[0] == pytest.approx((signs.mean() + 1) / 2)
