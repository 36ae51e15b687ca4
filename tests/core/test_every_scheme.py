"""What holds for every scheme in the registry. A new one gets these tests without a line here."""

import pickle
import re
from contextlib import suppress
from html import escape

import numpy as np
import pytest
from sklearn.base import clone

import wekabridge as wb
from tests.support.live_filters import assert_filters_as_weka
from tests.support.made_up import reviews
from tests.support.parity import assert_same_as_weka, four_rows_in_five, needing_weka
from wekabridge.comparison.fuzz.cases import FUZZED, FUZZED_LEARNERS, fuzz_job, run_fuzz_job
from wekabridge.comparison.refusals import BOTH, judge_refusal
from wekabridge.core import registry
from wekabridge.core.parsing import read_filter, read_learner, read_scheme
from wekabridge.core.scheme import NotNativeError
from wekabridge.core.variants import all_filters, variants
from wekabridge.estimators.parameters import estimator_for
from wekabridge.jvm.process import call_weka
from wekabridge.learners.rules.rule_list import RuleListModel


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


LEARNERS = {scheme.option_string: scheme for entry in registry.LEARNERS for scheme in variants(entry)}
FILTERS = all_filters()
LABOR, CPU, GLASS = map(wb.example, ["labor", "cpu", "glass"])


def suitable_data(learner):
    """The first of some bundled sets that it takes."""
    for data in (LABOR, GLASS, CPU):
        with suppress(wb.DataError):
            learner.check(data)
            return data
    raise AssertionError(f"{learner.label} takes none of the sets")


def fitted_estimators(entry):
    """For a nominal class and, if the scheme takes one, for a numeric class. A filter goes before J48."""
    scheme = next(variants(entry))
    if entry in registry.FILTERS:
        return [(wb.FilteredClassifier(estimator_for(scheme), wb.J48()).fit(LABOR), LABOR)]
    sets = [LABOR, CPU] if entry.regressor else [suitable_data(scheme)]
    return [(estimator_for(scheme, data is CPU).fit(data), data) for data in sets]


def shortened(text):
    return re.sub(r"^weka\.classifiers\.\w+\.", "", text)


def assert_alike(one, other, data):
    assert (type(one), one.scheme, one.to_text()) == (type(other), other.scheme, other.to_text())
    np.testing.assert_array_equal(one.model_.distributions(data), other.model_.distributions(data))


@pytest.mark.parametrize(
    "text",
    [needing_weka(shortened(text)) for text in LEARNERS if LEARNERS[text].weka_can_run],
)
def test_every_option_of_a_learner_gives_wekas_text_and_answers(text):
    scheme = read_learner(text)
    for data in [GLASS, CPU] if scheme.accepts.numeric_class else [GLASS]:
        try:
            assert_same_as_weka(text, data)
        except wb.DataError:
            assert judge_refusal(scheme, four_rows_in_five(data), data) == (True, BOTH)


@pytest.mark.weka
@pytest.mark.parametrize("scheme", [s for s in FILTERS if s.weka_can_run], ids=lambda scheme: scheme.label)
def test_every_option_of_a_filter_gives_wekas_table(scheme):
    ours = scheme if scheme.exact_natively else read_filter(scheme.option_string, "weka")
    sets = [LABOR, GLASS, CPU, reviews()]
    if not sum(assert_filters_as_weka(ours, data) for data in sets):
        with pytest.raises(wb.DataError, match=r"leaves|would keep a column twice"):
            ours.fit(LABOR)


@pytest.mark.parametrize("scheme", [*LEARNERS.values(), *FILTERS], ids=lambda scheme: scheme.label)
def test_the_option_string_and_the_estimator_give_the_scheme_back(scheme):
    assert (
        read_scheme(scheme.option_string, "filter" if scheme in FILTERS else "learner").flags == scheme.flags
    )
    if not scheme.option_values().get("filter_backend"):  # which an estimator leaves to its filter
        assert clone(estimator_for(scheme)).to_scheme() == scheme


@pytest.mark.weka
@each([entry for entry in FUZZED_LEARNERS.values() if not entry.classname.endswith(("Cart", "NBTree"))])
def test_each_flag_of_wekas_is_native_or_is_left_to_weka(entry):
    flags = [synopsis.split()[0] for synopsis, _ in call_weka(".models:described_options", entry.classname)]
    native = {flag for option in entry.scheme_type.options().values() for flag in option.flag.split(" or ")}
    for flag in set(flags) - native:
        with pytest.raises(NotNativeError):
            read_learner(f"{entry.classname} {flag}")


@pytest.mark.parametrize("name", [needing_weka(name) for name in FUZZED])
def test_a_few_fuzzed_cases_agree(name):
    cases = [run_fuzz_job(fuzz_job(3, number, [name])) for number in range(1, 7)]
    assert [case for case in cases if not case.agree] == []
    assert any(not case.refusal for case in cases)


@each([*registry.LEARNERS, *registry.FILTERS])
def test_a_fitted_estimator_is_saved_loaded_and_pickled_whole(entry, tmp_path):
    for estimator, data in fitted_estimators(entry):
        wb.save(estimator, tmp_path / "m.wbm")
        assert_alike(wb.load(tmp_path / "m.wbm"), estimator, data)
        assert_alike(pickle.loads(pickle.dumps(estimator)), estimator, data)


@each([*registry.LEARNERS, *registry.FILTERS])
def test_a_notebook_shows_the_tree_or_else_the_text(entry):
    for estimator, _ in fitted_estimators(entry):
        html = estimator._repr_html_()
        if estimator.model_.stages().model.tree_views():
            assert "data:image/svg+xml" in html
        else:
            assert escape(estimator.to_text().strip().splitlines()[0]) in html
            rules = [] if isinstance(estimator.model_, RuleListModel) else [estimator.to_rules]
            for view in (estimator.draw, estimator.to_dot, *rules):
                with pytest.raises(wb.OptionError, match="only its text"):
                    view()


@each([entry for entry in (*registry.LEARNERS, *registry.FILTERS) if entry.public])
def test_help_explains_every_parameter(entry):
    for kind in entry.estimator_types:
        assert getattr(wb, kind.__name__) is kind
        assert all(f"{name} : " in kind.__doc__ for name in kind._get_param_names())
