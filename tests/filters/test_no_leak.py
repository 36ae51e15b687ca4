"""With labels that say nothing, any score above chance is a leak."""

import numpy as np
import pytest

import wekabridge as wb


def noise(n_rows, n_columns, rare_share, seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(n_rows) < rare_share * n_rows)
    attributes = [*(wb.Attribute(f"x{j}") for j in range(n_columns)), wb.Attribute("y", "nominal", "ab")]
    return wb.Dataset("noise", attributes, np.column_stack([rng.normal(size=(n_rows, n_columns)), labels]))


def mean_area(scheme, sets):
    return np.mean([wb.evaluate(scheme, data, folds=5).by_class.roc_area[0] for data in sets])


@pytest.mark.parametrize(
    ("filter", "learner", "shape"),
    [
        ("SMOTE -P 300", "RandomForest -I 30", (300, 10, 0.2)),
        ("Resample -B 1", "RandomForest -I 30", (300, 10, 0.2)),
        ('AttributeSelection -E InfoGain -S "Ranker -N 10"', "J48", (60, 2000, 0.5)),
    ],
)
def test_a_filter_in_each_fold_scores_at_chance_where_filtering_first_does_not(filter, learner, shape):
    sets = [noise(*shape, seed) for seed in range(12)]
    assert mean_area(f"{filter} + {learner}", sets) == pytest.approx(0.5, abs=0.05)
    filtered_first = [wb.FilterChain([wb.parse_filter(filter)]).fit_transform(data) for data in sets]
    assert mean_area(learner, filtered_first) > 0.7
