import numpy as np
import pytest

import wekabridge as wb
from wekabridge.comparison.levels import paired_accuracy, standard_of


def _accuracy(both, ours, theirs, neither, weight=1.0):
    native, weka = (
        np.repeat(side, [both, ours, theirs, neither]) for side in ([0.0, 0, 1, 1], [0.0, 1, 0, 1])
    )
    return paired_accuracy(np.zeros(len(native)), np.full(len(native), weight), native, weka)


@pytest.mark.parametrize("weight", [1, 0.01, 500])
def test_the_interval_follows_the_formula_whatever_the_scale_of_the_weights(weight):
    found = _accuracy(70, 12, 8, 10, weight)
    reach = 1.6448536 * (21 - 4**2 / 102) ** 0.5 / 102
    assert (found.native, found.weka) == pytest.approx((0.82, 0.78))
    assert (found.low, found.high) == pytest.approx((4 / 102 - reach, 4 / 102 + reach))


def test_equal_accuracy_on_few_rows_is_no_proof_of_equivalence():
    assert not _accuracy(16, 1, 1, 2).equivalent(0.02)
    assert _accuracy(1600, 100, 100, 200).equivalent(0.02)
    assert _accuracy(8, 0, 0, 2).equivalent(0.02)  # every label is the same


def test_a_model_that_is_worse_by_the_margin_seldom_passes():
    draws = np.random.default_rng(0).multinomial(1000, [0.7, 0.04, 0.06, 0.2], 1000)
    assert 0.02 < np.mean([_accuracy(*draw).equivalent(0.02) for draw in draws]) < 0.07


def test_a_limit_chooses_its_level():
    assert [standard_of(**{name: 0.5}).level for name in ("tolerance", "share", "margin")] == [
        None,
        "labels",
        "accuracy",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"level": "lables"}, "Did you mean 'labels'"),
        ({"share": 95}, "at most 1"),
        ({"share": 0}, "above 0"),
        ({"tolerance": float("nan")}, "must be a number"),
        ({"level": "model", "share": 0.9}, "no effect"),
        ({"share": 0.9, "margin": 0.1}, "no effect"),
    ],
)
def test_a_limit_that_is_wrong_or_idle_is_refused(settings, message):
    with pytest.raises(wb.OptionError, match=message):
        standard_of(**settings)
