import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier

import wekabridge as wb
from tests.support.live_model_files import assert_same, in_weka, saved_by_weka
from tests.support.mutations import EFFORT, is_refused, with_a_changed_value, with_changed_bytes
from tests.support.parity import assert_same_as_weka
from tests.support.random_data import hard_data
from wekabridge.core.files.saving import load_model
from wekabridge.jvm.installations import weka_holding

TREES = "weka.classifiers.trees"
FILTERED = (
    '-W weka.classifiers.meta.FilteredClassifier -- -F "weka.filters.unsupervised.attribute.Remove -R 2"'
)


@pytest.mark.parametrize(
    ("name", "probability"), [("diabetes", 0.7445038972655251), ("labor", 0.8877482708511781)]
)
def test_known_answers(name, probability):
    data = wb.example(name)
    assert probability in wb.Bagging().fit(data).predict_proba(data)[0]


@pytest.mark.weka
@pytest.mark.parametrize(
    "flags", ["-O -print", "-O -P 30 -represent-copies-using-weights -W RandomTree", "-W ZeroR -O"]
)
@pytest.mark.parametrize("seed", range(6))
def test_weights_missing_classes_and_sparse_rows_give_wekas_bits(flags, seed):
    assert_same_as_weka(f"Bagging -I 4 {flags}", hard_data(seed, numeric_class=seed % 2 == 1))


@pytest.mark.weka
def test_a_filtered_member_is_seeded_as_in_weka():
    assert_same_as_weka(f"Bagging -I 3 {FILTERED} -W {TREES}.RandomTree", wb.example("labor"))


def test_with_copies_as_weights_it_is_a_forest():
    data, bagged = wb.example("glass"), wb.Bagging(wb.RandomTree(), copies_as_weights=True, n_jobs=2)
    forest = wb.RandomForest(n_estimators=10).fit(data)
    np.testing.assert_array_equal(bagged.fit(data).predict_proba(data), forest.predict_proba(data))
    assert bagged.to_rules(3) == forest.to_rules(3)


@pytest.mark.weka
@pytest.mark.parametrize("member", ["NaiveBayes", "MultilayerPerceptron -N 5", "IBk -K 3", "J48"])
def test_native_bags_round_a_member_in_weka_give_wekas_own_bagging(member):
    data, inner = wb.example("iris"), wb.WekaClassifier(member)
    ours, theirs = (wb.Bagging(inner, n_estimators=3, backend=b).fit(data) for b in ("native", "weka"))
    np.testing.assert_array_equal(ours.predict_proba(data), theirs.predict_proba(data))


def test_a_scikit_learn_member_gets_the_users_labels_and_a_seed_of_its_own():
    X, y = wb.example("iris").to_xy()
    y = y.cat.codes.to_numpy() * 10
    bagged = wb.Bagging(DecisionTreeClassifier(max_features=1)).fit(X, y)
    members = [member.estimator for member in bagged.model_.members]
    assert len({member.random_state for member in members}) == 10
    expected = np.mean([member.predict_proba(X.to_numpy()) for member in members], axis=0)
    np.testing.assert_allclose(bagged.predict_proba(X), expected)
    assert members[0].classes_.tolist() == [0, 10, 20]
    assert wb.BaggingRegressor(SVR(), n_estimators=2).fit(X, y).score(X, y) > 0.8


@pytest.mark.parametrize(
    ("bagging", "message"),
    [
        (wb.Bagging(KNeighborsClassifier(), copies_as_weights=True), "takes no weights"),
        (wb.Bagging(KNeighborsClassifier(), backend="weka"), "Weka cannot run all of"),
        (wb.Bagging(wb.RMPOD()), "expected a wekabridge estimator"),
        (wb.Bagging(20), "expected a classifier"),
    ],
)
def test_a_member_that_cannot_serve_is_refused(bagging, message):
    with pytest.raises(wb.OptionError, match=message):
        bagging.fit(wb.example("iris"))


@pytest.mark.weka
@pytest.mark.parametrize(
    "flags", ["-O -print -store-out-of-bag-predictions", f"-W {TREES}.J48 -- -U", FILTERED]
)
def test_wekas_file_opens_and_damage_is_refused(flags, tmp_path):
    data, rng = wb.example("labor"), np.random.default_rng(0)
    path = saved_by_weka(f"Bagging -I 2 {flags}", data, tmp_path / "m.model")
    assert_same(load_model(path), in_weka(path, data.header()), data)
    wb.save(wb.load(path), tmp_path / "m.wbm")
    for damage, content in (
        (with_changed_bytes, path.read_bytes()),
        (with_a_changed_value, (tmp_path / "m.wbm").read_bytes()),
    ):
        assert sum(is_refused(damage(content, rng), tmp_path / "bad") for _ in range(60 * EFFORT)) > 5


@pytest.mark.weka
def test_members_in_weka_have_the_same_rules_as_native_ones():
    ours, theirs = (
        wb.Bagging(wb.J48(backend=b), n_estimators=2).fit(wb.example("iris")) for b in ("native", "weka")
    )
    assert ours.to_rules() == theirs.to_rules()


@pytest.mark.weka("SimpleCart")
def test_a_member_that_only_an_old_weka_holds_is_not_compared_with_its_other_bagging():
    if not weka_holding(f"{TREES}.SimpleCart").version.startswith("3.6."):
        pytest.skip("SimpleCart's package is installed")
    with pytest.raises(wb.WekaUnavailableError, match="Install the package of each part"):
        wb.compare("Bagging -W SimpleCart", wb.example("iris"))


def test_a_regressor_is_not_bagged_as_a_classifier():
    with pytest.raises(wb.OptionError, match="Use BaggingRegressor"):
        wb.Bagging(wb.REPTreeRegressor()).fit(np.eye(8), np.arange(8))
