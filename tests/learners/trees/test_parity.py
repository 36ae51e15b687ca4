"""Every learner, with every option, against live Weka."""

import numpy as np
import pytest

import wekabridge as wb
from tests.support.option_sets import OPTION_SETS
from tests.support.parity import assert_same_as_weka, four_rows_in_five, needing_weka
from tests.support.random_data import hard_data, large_data
from tests.support.schemes import fit

SCHEMES = [f"{learner} {flags}".strip() for learner, sets in OPTION_SETS.items() for flags in sets]
EVERY_SCHEME = [needing_weka(scheme) for scheme in SCHEMES]
DEFAULTS = [
    needing_weka(scheme)
    for scheme in ("J48", "SimpleCart", "RandomTree", "RandomForest -I 3", "REPTree", "NBTree")
]


def assert_same_outcome(scheme, data):
    """Returns whether there was a model to compare. Where there is none, Weka must fail too."""
    try:
        assert_same_as_weka(scheme, data)
    except wb.DataError as refusal:
        if "without end" not in str(refusal):  # Weka would only stop when it ran out of memory
            with pytest.raises(wb.WekaError):
                fit(scheme, four_rows_in_five(data), "weka")
        return False
    except wb.WekaError as failure:
        if scheme == "NBTree" and "NullPointer" in str(failure):  # two bins that print alike
            return False
        if scheme.startswith("REPTree") and "Can't normalize" in str(failure):  # a leaf that weighs nothing
            return False
        if "Can't normalize" not in str(failure):
            raise
        # Weka cannot answer from a leaf that weighs nothing; it can still print the tree.
        models = [fit(scheme, four_rows_in_five(data), backend) for backend in ("native", "weka")]
        assert models[0].full_text() == models[1].full_text()
    return True


@pytest.mark.parametrize("scheme", EVERY_SCHEME)
def test_the_uci_sets(shared, scheme):
    paths = sorted((shared / "data/uci").glob("*.arff"))
    assert len(paths) == 24
    for path in paths:
        data = wb.read(path)
        if "-H" in scheme and path.stem == "zoo":  # 2^79 subsets of the animals' names, for Weka too
            with pytest.raises(wb.DataError, match="every subset"):
                fit(scheme, data)
            data = wb.Dataset.from_frame(data.to_pandas().drop(columns="animal"))
        assert_same_as_weka(scheme, data)


@pytest.mark.parametrize("scheme", EVERY_SCHEME)
def test_random_data_with_ties_missing_values_weights_and_unused_labels(scheme):
    first = 100 * SCHEMES.index(scheme)
    compared = 0
    for seed in range(first, first + 20):
        numeric = scheme.startswith(("Random", "REP")) and seed % 3 == 0
        data = hard_data(seed, numeric_class=numeric, missing_classes="Cart" not in scheme)
        compared += assert_same_outcome(scheme, data)
    assert compared >= 17


@pytest.mark.parametrize("scheme", DEFAULTS)
@pytest.mark.parametrize("missing", [0, 0.05])
def test_twenty_thousand_rows(scheme, missing):
    assert_same_as_weka(scheme, large_data(25_000, missing=missing))


def _with_values(values):
    def change(cells, rng):
        chosen = rng.random(cells.shape) < 0.2
        return np.where(chosen, rng.choice(values, cells.shape), np.nan_to_num(cells))

    return change


ODD_NUMBERS = {
    "infinite": _with_values([np.inf]),
    "minus infinity and both zeros": _with_values([-np.inf, 0.0, -0.0]),
    "adjacent doubles": lambda cells, rng: 1 + rng.integers(0, 6, cells.shape) * 2.0**-52,
    "all missing": lambda cells, rng: np.full(cells.shape, np.nan),
}


@pytest.mark.parametrize("scheme", DEFAULTS)
@pytest.mark.parametrize("kind", ODD_NUMBERS)
def test_odd_numbers(scheme, kind):
    compared = 0
    for seed in range(8):
        data = hard_data(seed, missing_classes=False)
        numeric = [i for i, attribute in enumerate(data.attributes) if attribute.type == "numeric"]
        cells = data.to_numpy()
        cells[:, numeric] = ODD_NUMBERS[kind](cells[:, numeric], np.random.default_rng(seed))
        compared += assert_same_outcome(scheme, data.replace(cells=cells, sparse_rows=None))
    assert compared >= 5


@pytest.mark.parametrize("scheme", [*DEFAULTS, needing_weka("SimpleCart -U")])
@pytest.mark.parametrize("scale", [1e-7, 1e5])
def test_tiny_and_huge_weights(scheme, scale):
    compared = 0
    for seed in range(8):
        data = hard_data(seed, missing_classes=False)
        weights = np.random.default_rng(seed).choice([1, scale, 3 * scale], len(data))
        compared += assert_same_outcome(scheme, data.replace(weights=weights))
    assert compared >= (1 if scheme == "SimpleCart" else 6)  # Weka's pruning fails on most large weights


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["J48", "RandomForest -I 5"])
def test_dates_count_as_numbers_and_seed_the_forest_by_their_text(scheme):
    data = wb.example("iris")
    cells = data.to_numpy()
    cells[:, 2] = np.round(cells[:, 2] * 10) * 86_400_000
    attributes = list(data.attributes)
    attributes[2] = wb.Attribute("seen", "date", date_format="dd MMM yyyy")
    assert_same_as_weka(scheme, data.replace(cells=cells, attributes=attributes))


@pytest.mark.weka
def test_a_wide_forest_sorts_only_the_attributes_it_draws():
    rng = np.random.default_rng(0)
    cells = np.round(rng.normal(size=(200, 401)), 1)
    cells[:, -1] = cells[:, :50].sum(axis=1) > 0
    attributes = [wb.Attribute(f"x{i}") for i in range(400)] + [wb.Attribute("y", "nominal", "ab")]
    assert_same_as_weka("RandomForest -I 5", wb.Dataset("wide", attributes, cells))


@pytest.mark.weka("SimpleCart")
def test_cart_when_a_subsets_text_catches_a_label_that_was_scored_on_the_other_side():
    assert_same_as_weka("SimpleCart -H -U", hard_data(93, missing_classes=False))


@pytest.mark.parametrize("scheme", [needing_weka("REPTree"), needing_weka("NBTree")])
def test_data_with_nothing_but_a_class(scheme):
    for seed in range(12):
        assert_same_as_weka(
            scheme, hard_data(seed, numeric_class=scheme == "REPTree" and seed % 2).class_only()
        )


@pytest.mark.weka("NBTree")
def test_nbtree_on_more_random_data():
    assert sum(assert_same_outcome("NBTree", hard_data(seed)) for seed in range(150)) >= 148


@pytest.mark.weka("NBTree")
def test_nbtree_just_above_a_threshold_differs_from_weka_3_6_only_as_is_allowed_for():
    data, scheme = wb.example("iris"), "NBTree"
    native, weka = fit(scheme, data), fit(scheme, data, "weka")
    root, cells = native.tree.nodes[0], data.to_numpy()
    cells[:, root["attribute"]] = root["threshold"] + np.linspace(-1e-6, 2e-6, len(data))
    near = data.replace(cells=cells)
    expected = weka.distributions(near)
    np.testing.assert_array_equal(native.allowing_for(weka.version)[0].distributions(near), expected)
    assert np.array_equal(native.distributions(near), expected) != weka.version.startswith("3.6")


@pytest.mark.weka
def test_backfitting_with_weightless_rows_gives_a_mean_of_zero():
    assert_same_as_weka("RandomTree -N 2 -U -B", hard_data(226, numeric_class=True))


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["J48", "J48 -B -U"])
def test_j48s_graph(scheme):
    for data in [wb.example("labor"), *map(hard_data, range(12))]:
        native, weka = (wb.parse_scheme(scheme, backend).fit(data) for backend in ("native", "weka"))
        assert native.to_dot() == weka.to_dot()
