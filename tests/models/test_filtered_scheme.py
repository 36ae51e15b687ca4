import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from tests.filters.live import unweighted
from wekabridge.evaluation.protocols import plan
from wekabridge.models.filter_options import FilterOptions
from wekabridge.models.filters import FILTERS, fit_filter, read_filter
from wekabridge.models.learners import LEARNERS
from wekabridge.models.schemes import WekaScheme, read_scheme, with_filter
from wekabridge.models.training import check, train

PACKAGE = "weka.filters.unsupervised.attribute"
MANUAL = Path(__file__).parents[2] / "docs/filters.md"


@pytest.mark.parametrize(
    "filter", ["PCA -C -M 3", "RMPOD -projection sparse", "RandomProjection -D Gaussian"]
)
@pytest.mark.parametrize("backend", ["native", "weka"])
def test_a_filtered_scheme_reads_back_and_pickles(filter, backend):
    scheme = with_filter(with_filter(read_scheme("RandomTree -S 4"), filter), "PCA")
    assert read_scheme(scheme.scheme, backend).scheme == scheme.scheme
    assert pickle.loads(pickle.dumps(scheme)).scheme == scheme.scheme


@pytest.mark.parametrize("name", ["pca", "PrincipalComponents", f"{PACKAGE}.PrincipalComponents"])
def test_a_filter_goes_by_any_of_its_names(name):
    assert read_filter(f"{name} -R 0.9").scheme == f"{PACKAGE}.PrincipalComponents -R 0.9 -A 5 -M -1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('-F "PCB"', "no native filter 'PCB'. Did you mean 'PCA'"),
        ('-F "PCA -X"', "PrincipalComponents has no option -X"),
        ('-F "PCA -R -1"', "must be at least 0"),
        ('-F "RandomProjection -D"', "-D needs Sparse1 or Sparse2 or Gaussian"),
        ("-F RMPOD", "Weka's FilteredClassifier cannot run wekabridge.RMPOD"),
        ("-F PCA -W J48 -C 0.1", "has no option -C.*the learner's after --"),
        ("-F PCA -F PCA", "-F twice"),
        ("-F PCA -S 0.5", "must be a whole number"),
        ("-F PCA -W", "the scheme is empty"),
        ("-F", "the filter is empty"),
        ("-W J48", "needs a filter"),
        ("-F PCA -W FilteredClassifier -- " * 500, "at most 20 filters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_option_string_is_explained(text, message):
    with pytest.raises(wb.OptionError, match=message):
        read_scheme(f"FilteredClassifier {text}")


def test_the_learner_keeps_its_own_seed():
    data, scheme = wb.example("labor"), read_scheme("RandomTree -S 5")
    model = train(with_filter(scheme, "PCA"), data)
    assert model.model.text() == train(scheme, fit_filter("PCA", data)[1]).text()


def test_a_filter_is_fitted_on_each_folds_training_rows_alone(monkeypatch):
    data, seen, learn = wb.example("iris"), [], FilterOptions.learn
    monkeypatch.setattr(
        FilterOptions, "learn", lambda self, rows, b: seen.append(rows) or learn(self, rows, b)
    )
    wb.evaluate("J48", data, filter="RMPOD", folds=3)
    for rows, fold in zip(seen, plan(data, folds=3), strict=True):
        np.testing.assert_array_equal(rows.matrix, fold.train.matrix)


def test_the_learner_is_checked_on_what_the_filter_gives_it():
    attributes = [wb.Attribute("day", "date"), wb.Attribute("y", "nominal", "ab")]
    data = wb.Dataset("r", attributes, np.array([[0, 0], [1, 1], [2, np.nan]]))
    check(with_filter(read_scheme("SimpleCart"), "RMPOD"), data)
    with pytest.raises(wb.DataError, match="SimpleCart needs a class in every row, but row 3"):
        check(with_filter(read_scheme("SimpleCart"), "PCA"), data)


@pytest.mark.weka
@pytest.mark.parametrize("learner", ["J48", "REPTree", "RandomTree -- -K 1 -S 9", "RandomForest -- -I 3"])
@pytest.mark.parametrize("seed", range(8))
def test_wekas_own_option_string_gives_wekas_seeds_text_and_answers(seed, learner):
    text = f'FilteredClassifier -F "{PACKAGE}.RandomProjection -N 3" -S 3 -W weka.classifiers.trees.{learner}'
    data, as_typed = unweighted(seed), read_scheme(text, "weka")
    assert isinstance(as_typed, WekaScheme)
    native, weka = train(read_scheme(text), data), train(as_typed, data, "weka", keep=False)
    assert native.text() == weka.text()
    assert read_scheme(text).flags == list(weka.options)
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


def test_weighted_rows_which_weka_may_resample_are_refused():
    data = wb.example("iris").replace(weights=np.arange(1.0, 151))
    with pytest.raises(wb.DataError, match="may resample weighted rows"):
        wb.evaluate("FilteredClassifier -F RandomProjection", data)


@pytest.mark.parametrize("filter", ["PCA", "RMPOD", "RMPOD -projection sparse"])
@pytest.mark.parametrize(
    "learner",
    [pytest.param(n, marks=pytest.mark.weka(*{n} & {"SimpleCart", "NBTree"})) for n in LEARNERS],
)
def test_the_backends_agree_behind_a_filter_that_is_fitted_once_for_each_fold(learner, filter, monkeypatch):
    fits, learn = [], FilterOptions.learn
    monkeypatch.setattr(FilterOptions, "learn", lambda *given: fits.append(given) or learn(*given))
    scheme = learner + " -I 5" * (learner == "RandomForest")
    report = wb.compare(scheme, wb.example("labor"), filter=filter, folds=3)
    assert report.agree, str(report)
    assert report.cases[0].max_probability_gap == 0
    assert len(fits) == 3 + 1


@pytest.mark.parametrize("filter", FILTERS)
def test_the_manual_lists_every_option_as_it_is_declared(filter):
    for name, option in FILTERS[filter].declared():
        assert f"| `{name}` | `{option.flag}` | `{option.default}` | {option.help} |" in MANUAL.read_text()


def test_the_manuals_examples_run():
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
