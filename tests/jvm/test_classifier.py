import gc
import pickle

import numpy as np
import pytest

from tests.support.live import ask
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError, WekaError
from wekabridge.formats.examples import example
from wekabridge.jvm.classifier import train

pytestmark = pytest.mark.weka

SIMPLE_CART = pytest.param("SimpleCart", marks=pytest.mark.weka("SimpleCart"))


@pytest.fixture(scope="module")
def iris():
    return example("iris")


def test_a_model_reports_itself(iris):
    model = train("J48", ["-M", "5"], iris)
    assert (model.classname, model.version) == ("weka.classifiers.trees.J48", "3.9.7")
    assert model.options == ("-C", "0.25", "-M", "5")
    assert (model.header.attributes, len(model.header)) == (iris.attributes, 0)
    assert "petalwidth <= 0.6: Iris-setosa (50.0)" in model.text()
    assert model.graph().startswith("digraph J48Tree")


@pytest.mark.parametrize(
    "scheme", ["J48", "SMO", SIMPLE_CART, pytest.param("NBTree", marks=pytest.mark.weka("NBTree"))]
)
@pytest.mark.parametrize("keep", [True, False])
def test_a_pickled_model_answers_the_same(iris, scheme, keep):
    model = train(scheme, [], iris, keep=keep)
    assert (model.serialized is not None) == keep
    copy = pickle.loads(pickle.dumps(model))
    assert copy.text() == model.text()
    np.testing.assert_array_equal(copy.distributions(iris), model.distributions(iris))
    assert (copy.distributions(iris).argmax(axis=1) == iris.column(4)).mean() > 0.9


@pytest.mark.weka("3.9.6")
def test_reduced_error_pruning_is_answered_by_the_previous_weka(iris):
    model = pickle.loads(pickle.dumps(train("J48", ["-R"], iris)))
    assert model.version == "3.9.6"
    assert "Number of Leaves" in model.text()


def test_weights_reach_the_learner():
    data = example("weather.nominal")
    weighted = data.replace(weights=np.where(data.column(4) == 0, 0.5, 2))
    assert train("ZeroR", [], weighted).distributions(data)[0].tolist() == [5.5 / 16.5, 11 / 16.5]


def test_any_attribute_may_be_the_class(iris):
    model = train("ZeroR", [], iris.with_class("sepallength"))
    np.testing.assert_allclose(model.distributions(iris), np.full((150, 1), iris.column(0).mean()))


def test_the_model_does_not_see_the_class(iris):
    # This filter copies the class into an input, so a model that saw it would always be right.
    copier = ["-F", "weka.filters.unsupervised.attribute.Copy -R last", "-W", "weka.classifiers.rules.OneR"]
    model = train("FilteredClassifier", copier, iris)
    assert "Copy of class" in model.text()
    assert len(np.unique(model.distributions(iris), axis=0)) == 1


def test_no_rows_get_no_distributions(iris):
    assert train("J48", [], iris).distributions(iris.header()).shape == (0, 3)


def test_other_attributes_are_refused(iris):
    with pytest.raises(DataError, match="does not match the model"):
        train("J48", [], iris).distributions(example("glass"))


def test_full_text_shows_every_tree_and_leaves_the_model_alone(iris):
    model = train("RandomForest", ["-I", "3"], iris)
    before = model.text()
    assert model.full_text() == train("RandomForest", ["-I", "3", "-print"], iris).text()
    assert model.text() == before != model.full_text()


def test_a_collected_model_leaves_the_worker(iris):
    gc.collect()
    before = ask("held_models")
    model = train("J48", [], iris, keep=False)
    assert ask("held_models") == before + 1
    del model
    assert ask("held_models") == before


def test_a_tree_thousands_of_levels_deep_trains_prints_and_pickles():
    rows = np.arange(2000.0)
    data = Dataset(
        "stripes", [Attribute("x"), Attribute("y", "nominal", "ab")], np.column_stack([rows, rows % 2])
    )
    model = pickle.loads(pickle.dumps(train("RandomTree", [], data)))
    assert "|   " * 1990 in model.text()
    assert (model.distributions(data).argmax(axis=1) == rows % 2).all()


@pytest.mark.parametrize("scheme", ["J48", "RandomForest", "ZeroR", SIMPLE_CART])
@pytest.mark.parametrize("option", ["-zebra", "stray"])
def test_an_unknown_option_is_refused_by_name(iris, scheme, option):
    with pytest.raises(OptionError, match=f"{scheme} has no option '{option}'"):
        train(scheme, [option], iris)


@pytest.mark.parametrize(
    ("scheme", "options", "message"),
    [
        ("RandomForest", "-dept 3", "Did you mean '-depth'"),
        ("J48", "-C high", '"high"'),
        ("J48", "-C", "No value given for -C"),
        ("Bagging", "-W weka.classifiers.trees.J48 -- -Z", "Illegal options: -Z"),
        ("AbstractClassifier", "", "is not a classifier"),
        ("CostMatrix", "", "is not a classifier"),
    ],
)
def test_a_bad_scheme_is_explained(iris, scheme, options, message):
    with pytest.raises(OptionError, match=message):
        train(scheme, options.split(), iris)


def test_wekas_refusal_comes_in_its_own_words(iris):
    with pytest.raises(WekaError, match="Cannot handle numeric class"):
        train("J48", [], example("cpu"))
    with pytest.raises(WekaError, match="cannot draw a ZeroR"):
        train("ZeroR", [], iris).graph()
