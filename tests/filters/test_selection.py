import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekabridge as wb
from tests.support.live_filters import unweighted
from tests.support.live_selection import assert_selects_as_weka
from tests.support.made_up import reviews
from tests.support.parity import assert_same_as_weka
from wekabridge.core.parsing import read_filter
from wekabridge.core.variants import selections
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for

IRIS, VOTE, CPU = wb.example("iris"), wb.example("vote"), wb.example("cpu")


@pytest.mark.parametrize(
    ("evaluator", "ranking", "on_iris", "on_vote"),
    [
        ("InfoGain", [3, 4, 1, 2], 1.4180029670231982, 0.7078540521789232),
        ("GainRatio", [4, 3, 1, 2], 0.8713691782871593, 0.7221169099769159),
        ("Correlation", [3, 4, 1, 2], 0.6151255552554051, 0.9096274556298306),
        ("ReliefF", [4, 3, 1, 2], 0.37565277777777556, 0.6734482758620659),
    ],
)
def test_the_known_rankings_and_merits(evaluator, ranking, on_iris, on_vote):
    chosen = wb.select(IRIS, evaluator)
    assert chosen.names == [IRIS.names[number - 1] for number in ranking]
    assert (chosen.merits[0], wb.select(VOTE, evaluator).merits[0]) == (on_iris, on_vote)


@pytest.mark.parametrize(
    ("name", "numbers", "merit", "count"),
    [
        ("diabetes", "2,6,7,8", 0.16426651832436567, 37),
        ("vote", "3,4,10,11", 0.728786051273346, 85),
        ("cpu", "2,3,4,5,6", 0.887891740123796, 24),
    ],
)
def test_the_known_subsets(name, numbers, merit, count):
    chosen = wb.select(wb.example(name))
    assert chosen.subset_merit == merit
    assert f"Selected attributes: {numbers} :" in str(chosen)
    assert f"subsets evaluated: {count}\n" in str(chosen)


@pytest.mark.weka
@pytest.mark.parametrize("scheme", selections(), ids=lambda scheme: scheme.label)
def test_every_option_gives_wekas_report_and_merits(scheme):
    numeric = wb.example("labor").with_class("wage-increase-first-year")
    sets = [
        *map(wb.example, ["labor", "glass", "breast-cancer", "cpu"]),
        numeric,
        unweighted(3, missing_classes=False),
    ]
    assert sum(assert_selects_as_weka(scheme, data) for data in sets) >= 3


@pytest.mark.weka
@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("-E InfoGain", "glass"),
        ('-E ReliefF -S "Ranker -P 2 -N 1"', "labor"),
        ("-E Correlation", "cpu"),
        ("", "vote"),
        ("-S GreedyStepwise", "cpu"),
        ('-S "GreedyStepwise -R"', "labor"),
    ],
)
def test_the_report_on_folds_is_wekas(flags, name):
    scheme, data = read_filter(f"AttributeSelection {flags}"), wb.example(name)
    specs = [(part.classname, part.flags) for part in (scheme.evaluator, scheme.search)]
    theirs = worker_for(main_weka()).call(
        "tests.support.in_weka.selection:report_with_folds", *specs, data, 4, 7
    )
    assert (
        str(wb.select(data, scheme.evaluator.option_string, scheme.search.option_string, folds=4, seed=7))
        == theirs
    )


@given(order=st.permutations(range(9)))
def test_a_subset_has_one_merit_by_whichever_way_a_search_reaches_it(order):
    data, evaluator = wb.example("glass"), read_filter("AttributeSelection").evaluator
    scorer, everything = evaluator.score(data).subsets, np.arange(9)
    for size in range(9):
        members = np.array(sorted(order[:size]), int)
        scorer.merits_with(members, np.setdiff1d(everything, members))
    afresh = [evaluator.score(data).subsets.merit(np.delete(everything, at)) for at in everything]
    assert scorer.merits_with(everything, everything).tolist() == afresh


@pytest.mark.weka
def test_relieff_on_sparse_rows_gives_wekas_merits_and_says_why_they_are_0():
    words = wb.StringToWordVector().fit_transform(reviews())
    with pytest.warns(wb.DataWarning, match="does not see the zeros that sparse rows omit"):
        assert assert_selects_as_weka(read_filter("AttributeSelection -E ReliefF"), words)


@pytest.mark.weka
@pytest.mark.parametrize(
    "text",
    [
        "AttributeSelectedClassifier -E InfoGain",
        'AttributeSelectedClassifier -E GainRatio -S "Ranker -N 4" -W RandomForest -- -I 3',
        'FilteredClassifier -F Normalize -W AttributeSelectedClassifier -- -S "BestFirst -D 0" -W RandomTree',
    ],
)
def test_the_classifier_is_wekas(text):
    assert_same_as_weka(text, wb.example("glass"))


@pytest.mark.weka
@pytest.mark.parametrize(
    ("evaluator", "search", "best"),
    [
        ("SymmetricalUncertAttributeEval", None, "petalwidth"),
        ("OneRAttributeEval", "Ranker -N 1", "petalwidth"),
        ("WrapperSubsetEval -B weka.classifiers.trees.J48", None, "petalwidth"),
    ],
)
def test_another_evaluator_runs_in_weka_through_the_same_calls(evaluator, search, best, tmp_path):
    with pytest.warns(wb.DataWarning, match="is not native, so Weka 3.9.7 runs it"):
        chosen = wb.select(IRIS, evaluator, search, folds=2)
    assert (chosen.names[0], chosen.version) == (best, "3.9.7")
    assert (chosen.merits > 0).all()
    assert chosen.transform(IRIS).names == [*chosen.names, "class"]
    model = wb.FilteredClassifier(wb.AttributeSelection(evaluator, search), wb.J48()).fit(IRIS)
    wb.save(model, tmp_path / "m.wbm")
    assert wb.load(tmp_path / "m.wbm").to_text() == model.to_text()
    with pytest.raises(wb.OptionError, match="--backend weka"):
        wb.select(IRIS, evaluator, backend="native")


@pytest.mark.weka
def test_an_evaluator_that_makes_attributes_gives_those():
    chosen = wb.select(IRIS, "PrincipalComponents", "Ranker -N 2")
    assert chosen.transform(IRIS).names == [*chosen.names, "class"]
    assert chosen.names[0].startswith("-0.581petallength")
    assert wb.AttributeSelection("PrincipalComponents", "Ranker -N 2").fit_transform(*IRIS.to_xy()).shape == (
        150,
        2,
    )


def test_numbers_too_small_for_wekas_labels_are_scored_all_the_same():
    tiny = IRIS.replace(cells=IRIS.matrix * [2.0**-30, 1, 1, 1, 1])
    np.testing.assert_array_equal(wb.select(tiny, "InfoGain").merits, wb.select(IRIS, "InfoGain").merits)


def test_the_transformer_gives_a_frames_own_columns_and_new_rows_need_no_others():
    X, y = VOTE.to_xy()
    selector = wb.AttributeSelection("InfoGain", "Ranker -N 2").fit(X, y)
    names = wb.select(VOTE, "InfoGain").names[:2]
    assert selector.transform(X[names[::-1]]).equals(X[names])
    assert (selector.get_support(indices=True).tolist(), len(selector.merits_)) == ([2, 3], 2)


def test_the_chart_and_the_table_have_every_merit():
    chosen = wb.select(IRIS, "InfoGain", "Ranker -N 3", folds=2)
    [axes] = chosen.plot().axes
    assert [bar.get_width() for bar in axes.patches] == chosen.merits.tolist()
    assert [label.get_text() for label in axes.get_yticklabels()] == chosen.names
    assert chosen.to_pandas()["merit"].isna().tolist() == [False] * 3 + [True]


def test_names_stay_text_in_a_notebook_and_in_the_chart():
    odd = IRIS.replace(attributes=[wb.Attribute("<b>$\\x$"), *IRIS.attributes[1:]])
    chosen = wb.select(odd, "InfoGain")
    assert "<b>" not in chosen._repr_html_()
    assert chosen.plot()._repr_png_()


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((IRIS, "InfoGain", "BestFirst"), wb.OptionError, "scores single attributes, so it needs Ranker"),
        ((IRIS, "CFS", "Ranker"), wb.OptionError, "scores subsets, so it needs a search such as BestFirst"),
        ((IRIS, "InfoGian"), wb.OptionError, "Did you mean 'InfoGain'"),
        ((IRIS, "InfoGain", "Ranker -P 9"), wb.DataError, "the range 9 is outside the columns"),
        ((IRIS, "CFS", "GreedyStepwise -R -N 9"), wb.DataError, "more than the 4 attributes"),
        ((wb.example("cpu"), "InfoGain"), wb.DataError, "needs a nominal class"),
        ((reviews(), "ReliefF"), wb.DataError, "cannot score the string attribute 'review'"),
        ((IRIS.replace(weights=np.full(150, 2.0)),), wb.DataError, "cannot use row weights"),
        (
            (CPU.replace(cells=CPU.matrix * [np.inf, *[1] * 6]), "Correlation"),
            wb.DataError,
            "'MYCT': it holds infinity",
        ),
        (
            (CPU.replace(cells=CPU.matrix * [1e304, *[1] * 6]), "CFS", "GreedyStepwise -R"),
            wb.DataError,
            "too large",
        ),
        ((IRIS.to_pandas(),), wb.DataError, "expected a Dataset"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        wb.select(*arguments)
