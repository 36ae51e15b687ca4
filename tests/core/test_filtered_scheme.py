import pickle

import numpy as np
import pytest

import wekabridge as wb
from tests.support.live_filters import unweighted
from tests.support.parity import assert_same_as_weka
from tests.support.schemes import TREES, fit, fit_filter
from wekabridge.core.parsing import learner_of, read_filter, read_learner
from wekabridge.evaluation.protocols import plan
from wekabridge.filters.projection.scheme import ProjectionScheme

PACKAGE = "weka.filters.unsupervised.attribute"


@pytest.mark.parametrize(
    "filter", ["PCA -C -M 3", "RMPOD -projection sparse", "RandomProjection -D Gaussian"]
)
@pytest.mark.parametrize("backend", ["native", "weka"])
def test_a_filtered_scheme_reads_back_and_pickles(filter, backend):
    scheme = learner_of(learner_of("RandomTree -S 4", filter=filter), filter="PCA")
    assert read_learner(scheme.option_string, backend).option_string == scheme.option_string
    assert pickle.loads(pickle.dumps(scheme)) == scheme


@pytest.mark.parametrize("name", ["pca", "PrincipalComponents", f"{PACKAGE}.PrincipalComponents"])
def test_a_filter_goes_by_any_of_its_names(name):
    assert read_filter(f"{name} -R 0.9").option_string == f"{PACKAGE}.PrincipalComponents -R 0.9 -A 5 -M -1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('-F "PCB"', "no native filter 'PCB'. Did you mean 'PCA'"),
        ('-F "PCA -X"', "PrincipalComponents has no option -X"),
        ('-F "PCA -R -1"', "must be at least 0"),
        ('-F "RandomProjection -D"', "-D needs Sparse1 or Sparse2 or Gaussian"),
        ("-F RMPOD", "Weka's class cannot run RMPOD"),
        ("-F PCA -W J48 -C 0.1", "has no option -C.*The learner's go after --"),
        ("-F PCA -F PCA", "-F twice"),
        ("-F PCA -S 0.5", "must be a whole number"),
        ("-F PCA -W", "-W needs a learner"),
        ("-F", "-F needs a filter"),
        ("-F PCA -W FilteredClassifier -- " * 500, "at most 20 filters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_option_string_is_explained(text, message):
    with pytest.raises(wb.OptionError, match=message):
        read_learner(f"FilteredClassifier {text}")


def test_the_learner_keeps_its_own_seed():
    data, scheme = wb.example("labor"), "RandomTree -S 5"
    model = fit(scheme, data, filter="PCA")
    assert model.model.text() == fit(scheme, fit_filter("PCA", data)[1]).text()


@pytest.fixture
def seen(monkeypatch):
    """The rows of each fit of a projection."""
    rows, fit = [], ProjectionScheme.fit_for_training
    monkeypatch.setattr(
        ProjectionScheme, "fit_for_training", lambda self, data: rows.append(data) or fit(self, data)
    )
    return rows


def test_a_filter_is_fitted_on_each_folds_training_rows_alone(seen):
    data = wb.example("iris")
    wb.evaluate("J48", data, filter="RMPOD", folds=3)
    for rows, fold in zip(seen, plan(data, folds=3), strict=True):
        np.testing.assert_array_equal(rows.matrix, fold.train.matrix)


def test_the_learner_is_checked_on_what_the_filter_gives_it():
    attributes = [wb.Attribute("day", "date"), wb.Attribute("y", "nominal", "ab")]
    data = wb.Dataset("r", attributes, np.array([[0, 0], [1, 1], [2, np.nan]]))
    learner_of("SimpleCart", filter="RMPOD").check(data)
    with pytest.raises(wb.DataError, match="SimpleCart needs a class in every row, but row 3"):
        learner_of("SimpleCart", filter="PCA").check(data)


@pytest.mark.weka
@pytest.mark.parametrize(
    "learner", ["J48", "REPTree", "RandomTree -- -K 1 -S 9", "RandomTree", "RandomForest -- -I 3"]
)
@pytest.mark.parametrize("seed", range(8))
def test_wekas_own_option_string_gives_wekas_seeds_text_and_answers(seed, learner):
    text = f'FilteredClassifier -F "{PACKAGE}.RandomProjection -N 3" -S 3 -W weka.classifiers.trees.{learner}'
    data = unweighted(seed)
    native, weka = fit(text, data), fit(text, data, "weka")
    assert native.text() == weka.text()
    assert read_learner(text).flags == list(weka.held.options)
    np.testing.assert_array_equal(native.distributions(data), weka.distributions(data))


@pytest.mark.weka
def test_wekas_own_option_string_with_pca():
    text = (
        f"FilteredClassifier -F {PACKAGE}.PrincipalComponents -W weka.classifiers.trees.RandomForest -- -I 5"
    )
    data = wb.example("iris")
    texts = {wb.parse_scheme(text, backend).fit(data).to_text() for backend in ("native", "weka")}
    assert len(texts) == 1
    assert wb.compare(text, data, folds=2).agree


@pytest.mark.weka
@pytest.mark.parametrize(
    "text",
    [
        "-F Resample -W RandomTree",
        '-F "SpreadSubsample -M 1 -W" -W REPTree',
        '-F "MultiFilter -F Standardize -F ClassBalancer" -W RandomForest -- -I 3',
        '-F Normalize -W FilteredClassifier -- -F "Resample -Z 50" -W RandomTree',
    ],
)
def test_weighted_rows_are_drawn_for_a_part_that_takes_no_weights_as_in_weka(text):
    data = wb.example("iris").replace(weights=np.arange(1.0, 151) / 50)
    assert_same_as_weka(f"FilteredClassifier {text}", data)


@pytest.mark.parametrize("filter", ["PCA", "RMPOD", "RMPOD -projection sparse"])
@pytest.mark.parametrize(
    "learner",
    [pytest.param(n, marks=pytest.mark.weka(*{n} & {"SimpleCart", "NBTree"})) for n in TREES],
)
def test_the_backends_agree_behind_a_filter_that_is_fitted_once_for_each_fold(learner, filter, seen):
    scheme = learner + (" -I 5" if learner == "RandomForest" else "")
    report = wb.compare(scheme, wb.example("labor"), filter=filter, folds=3)
    assert report.agree, str(report)
    assert report.cases[0].max_probability_gap == 0
    assert len(seen) == 3 + 1
