"""Our reading of a .model file, held against Java running that file."""

from pathlib import Path

import pytest

import wekabridge as wb
from tests.support.live_model_files import behind, saved_by_weka, trained_by, weka_of
from wekabridge.learners.trees.j48.scheme import J48Scheme

pytestmark = pytest.mark.weka
DATA = wb.example("diabetes")


@pytest.fixture
def old(compare):
    return saved_by_weka("J48", DATA, Path("old.model").absolute())


def misread_a_threshold(monkeypatch, change):
    read_fitted = J48Scheme.read_fitted

    def misreading(*arguments):
        model = read_fitted(*arguments)
        model.tree.nodes["threshold"][0] += change
        return model

    monkeypatch.setattr(J48Scheme, "read_fitted", misreading)


def test_a_file_agrees_by_its_name_and_once_it_is_loaded(old, compare):
    for given in (old, str(old), wb.load(old)):
        (case,) = wb.compare(given, DATA).cases
        assert (case.agree, case.same_model, case.max_probability_gap) == (True, True, 0)
    status, out, _ = compare("diabetes", "-m", "old.model", "--html", "page.html", "--junit", "junit.xml")
    assert status == 0
    assert "saved in old.model" in out


@pytest.mark.parametrize("change", [5, 0.001])  # of which the second moves no row
def test_one_changed_threshold_fails_live_and_in_replay(old, compare, monkeypatch, hide_java, change):
    assert compare("diabetes", "-m", "old.model", "--record", "proof")[0] == 0
    misread_a_threshold(monkeypatch, change)
    status, out, _ = compare("diabetes", "-m", "old.model")
    assert status == 1
    assert f"plas <= {127 + change:g}" in out
    hide_java()
    assert compare("diabetes", "-m", "old.model", "--replay", "proof")[0] == 1


def test_a_suite_replays_without_java_until_the_file_changes(old, compare, hide_java):
    DATA.to_pandas().drop(columns=["class", "skin"]).to_csv("rows.csv", index=False)
    Path("suite.toml").write_text('data = "rows.csv"\nschemes = "*.model"\nsnapshots = "proof"\n')
    other = saved_by_weka("J48 -C 0.1", DATA, old.with_name("other.bin"))
    assert compare("--suite", "suite.toml", "--record", "proof", "--jobs", "1")[0] == 0
    hide_java()
    assert compare("--suite", "suite.toml", "--jobs", "2")[0] == 0
    other.replace(old)
    status, out, _ = compare("--suite", "suite.toml", "--jobs", "1")
    assert status == 1
    assert "the model file has changed" in out


def test_what_cannot_be_compared_is_refused(old, compare):
    wb.save(wb.load(old), "ours.wbm")
    for words, message in [
        (["diabetes", "-m", "ours.wbm"], "is not Weka's .model file"),
        (["diabetes", "-m", "old.model", "--folds", "3"], "cannot go with --folds"),
        (["diabetes", "-m", "old.model", "-m", "J48"], "cannot go with a scheme that is trained"),
        (["-m", "old.model"], "name the data"),
        (["iris", "-m", "old.model"], "there is no column"),
    ]:
        status, _, err = compare(*words)
        assert (status, message in err) == (2, True)
    with pytest.raises(wb.OptionError, match="only real Weka can run"):
        wb.compare(wb.load(saved_by_weka("KStar", DATA, old.with_name("star.model")), trust=True), DATA)


@pytest.mark.weka("NBTree")
@pytest.mark.filterwarnings("ignore::wekabridge.DataWarning")
@pytest.mark.parametrize(
    ("version", "scheme", "compares_text"),
    [
        ("3.6", "weka.classifiers.trees.J48", True),
        ("3.6", "weka.classifiers.trees.RandomForest -I 2", False),
        ("3.6", "weka.classifiers.bayes.NaiveBayes -K", False),
        ("3.6", "weka.classifiers.meta.Bagging -I 2", False),
        ("3.9", "weka.classifiers.misc.InputMappedClassifier -W weka.classifiers.trees.J48", True),
        ("3.9", behind("weka.filters.unsupervised.attribute.RandomProjection -P 50"), False),
    ],
)
def test_the_text_is_compared_only_where_it_is_that_wekas(version, scheme, compares_text, compare):
    Path("m.model").write_bytes(trained_by(weka_of(version), scheme, DATA).serialized)
    (case,) = wb.compare(wb.load("m.model"), DATA).cases
    assert (case.agree, case.models_compared, case.weka_version[:3]) == (True, compares_text, version)


def test_a_file_may_have_any_extension_and_trust_is_not_advised_where_it_cannot_help(compare, tmp_path):
    saved_by_weka("J48", wb.example("iris"), tmp_path / "tree.model").rename(tmp_path / "tree.bin")
    assert compare("iris", "-m", tmp_path / "tree.bin")[0] == 0
    status, _, err = compare("iris", "-m", saved_by_weka("KStar", wb.example("iris"), tmp_path / "k.model"))
    assert (status, "no native reading" in err, "trust" in err.replace(str(tmp_path), "")) == (2, True, False)
