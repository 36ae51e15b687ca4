"""Rules, DOT and explanations say what the model does."""

import operator
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wekabridge as wb
from tests.support.deep_trees import chain, markup_data
from tests.support.random_data import hard_data

TREES = [
    "J48",
    "J48 -B -A",
    "SimpleCart -U",
    "REPTree -P",
    "REPTree -I 1",
    "RandomTree",
    "RandomTree -U -N 2",
]
OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def fitted(scheme, seed):
    data = hard_data(seed, numeric_class=scheme[0] == "R" and seed % 3 == 0, missing_classes=False)
    data = data.replace(  # with words that a test can split at spaces
        attributes=[
            replace(a, name=f"a{i}", values=[f"v{code}" for code in range(len(a.values))])
            for i, a in enumerate(data.attributes)
        ]
    )
    return wb.parse_scheme(scheme).fit(data), data


def holds(test, row):
    words = test.replace("not in", "not-in").translate(str.maketrans("", "", "{},")).split()
    if words[1] in ("=", "in", "!=", "not-in"):
        return (row[words[0]] in words[2:]) == (words[1] in ("=", "in"))
    numbers = [row[word] if word in row else float(word) for word in words[::2]]
    return all(OPERATORS[sign](*numbers[i : i + 2]) for i, sign in enumerate(words[1::2]))


@pytest.mark.parametrize("scheme", TREES)
@pytest.mark.parametrize("seed", range(6))
def test_exactly_one_rule_fits_a_whole_row_and_gives_its_prediction(scheme, seed):
    model, data = fitted(scheme, seed)
    rng = np.random.default_rng(seed)
    X = data.to_xy()[0].apply(lambda c: pd.Series(rng.choice(c.dropna().to_numpy(), 25)))
    rules = re.findall(r"^(?:IF (.*) THEN|ALWAYS) \w+ = (\S+)", model.to_rules(), re.MULTILINE)
    for row, predicted in zip(X.to_dict("records"), model.predict(X), strict=True):
        [said] = [then for tests, then in rules if all(holds(t, row) for t in tests.split(" AND ") if t)]
        if pd.isna(predicted):
            assert said == "?"
        else:
            assert (
                said == predicted if isinstance(predicted, str) else float(said) == pytest.approx(predicted)
            )


@pytest.mark.parametrize("scheme", TREES[:-1])
@pytest.mark.parametrize("seed", range(6))
def test_the_leaves_that_explain_a_row_add_up_to_its_answer(scheme, seed):
    model, data = fitted(scheme, seed)
    rows = data.take(slice(10))
    for (_, row), answer in zip(rows.to_xy()[0].iterrows(), model.model_.distributions(rows), strict=True):
        steps = model.explain(row).steps
        total = sum(step.share * np.array(step.answer) for step in steps if step.leaf)
        np.testing.assert_allclose(total, answer, atol=1e-12)
        assert all(
            pd.isna(row[s.attribute]) if s.value is None else holds(s.test, row) for s in steps if s.test
        )


def test_a_missing_value_follows_every_branch():
    tree = wb.J48().fit(wb.example("weather.numeric"))
    row = {"outlook": None, "temperature": 70, "humidity": 90, "windy": False}
    assert str(tree.explain(row)).splitlines() == [
        "outlook = sunny (missing: 35.7% of the row)",
        "|   humidity > 75 (it is 90): no (3.0)",
        "outlook = overcast (missing: 28.6% of the row): yes (4.0)",
        "outlook = rainy (missing: 35.7% of the row)",
        "|   windy = FALSE: yes (3.0)",
        "Prediction: play = yes, with probability 0.6429",
    ]
    forms = [list(row.values()), pd.Series(row), pd.DataFrame([row])]
    assert all(tree.explain(form) == tree.explain(row) for form in forms)
    with pytest.raises(wb.DataError, match="one row, not 14"):
        tree.explain(wb.example("weather.numeric"))


def test_a_forest_is_explained_and_shown_tree_by_tree():
    data = wb.example("labor")
    forest, row = wb.RandomForest(n_estimators=40).fit(data), data.take(slice(1))
    whole = forest.explain(row)
    leaves = [step.share * np.array(step.answer) for step in whole.steps if step.leaf]
    np.testing.assert_allclose(sum(leaves) / 40, list(whole.probabilities.values()))
    assert f"{len(whole.steps) - 60} more steps" in str(whole)
    assert forest.explain(row, tree=7).steps == tuple(step for step in whole.steps if step.tree == 7)
    assert f"Tree 7\n{forest.to_rules(7)}\n\nTree 8" in forest.to_rules()
    assert forest.to_text(7) in forest.model_.full_text()
    assert forest.to_dot(7).count("shape=box") == len(forest.to_rules(7).splitlines())
    with pytest.raises(wb.OptionError, match="Choose one"):
        forest.to_dot()
    for number in (0, 41, 1.5):
        with pytest.raises(wb.OptionError, match="from 1 to 40"):
            forest.to_rules(number)


def test_behind_a_filter_the_tests_are_on_its_output():
    data = wb.example("iris")
    model, row = wb.FilteredClassifier(wb.PrincipalComponents(), wb.J48()).fit(data), data.take(slice(60, 61))
    assert model.explain(row).steps == model.classifier_.explain(model.filter_.transform(row)).steps
    assert str(model.explain(row)).startswith("After weka.filters")
    assert (model.to_rules(), model.to_dot()) == (model.classifier_.to_rules(), model.classifier_.to_dot())


def test_a_leaf_of_nbtree_is_named_as_in_the_text():
    data = wb.example("labor")
    tree = wb.NBTree().fit(data)
    assert re.findall(r"NB \d+", tree.to_rules()) == re.findall(r"NB \d+", tree.to_text()) != []
    explanation = tree.explain(data.take(slice(1, 2)))
    assert (explanation.steps[-1].leaf, explanation.prediction) == ("NB 3", tree.predict(data)[1])


def test_a_lone_leaf_and_dates_are_put_in_words():
    X = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-02", "2024-03-01", "2024-03-02"])})
    assert wb.J48().fit(X, list("aabb")).to_rules().startswith("IF day <= 2024-01-02T00:00:00 THEN class = a")
    leaf = wb.J48().fit(X, list("abaa"))
    assert leaf.to_rules() == "ALWAYS class = a (4.0/1.0)"
    assert str(leaf.explain(X.iloc[0])).startswith("no test: a (4.0/1.0)")


def test_a_very_deep_tree_has_short_rules():
    tree, X = chain(1500)
    assert tree.model_.tree.depth > 1000
    assert max(map(len, tree.to_rules().splitlines())) < 60
    assert tree.to_dot().count("shape=box") == 1500
    assert sum(step.share for step in tree.explain([np.nan]).steps if step.leaf) == pytest.approx(1)
    assert tree.explain(X[701]).prediction == "1"


def test_text_stays_text_in_dot():
    lines = wb.RandomTree().fit(markup_data()).to_dot().splitlines()[1:-1]
    label = r'"(?:[^"\\&\0]|\\[\\"n]|&amp;)*"'
    assert len(lines) == 7
    assert all(re.fullmatch(rf"N\d+(->N\d+)? \[label={label}( shape=box style=filled)?\]", x) for x in lines)


@pytest.mark.weka("SimpleCart", "NBTree")
@pytest.mark.parametrize(
    "scheme", ["J48", "SimpleCart", "REPTree", "NBTree", "RandomTree", "RandomForest -I 2"]
)
def test_a_model_that_weka_trained_is_shown_like_the_native_one(scheme):
    data = wb.example("labor")
    ours, wekas = (wb.parse_scheme(scheme, backend).fit(data) for backend in ("native", "weka"))
    assert wekas.to_dot(1) == ours.to_dot(1)
    assert wekas.draw().svg == ours.draw().svg
    if scheme != "NBTree":  # in Weka 3.6 its exact thresholds are 1e-6 higher
        assert wekas.to_rules() == ours.to_rules()
        assert str(wekas.explain(data.take(slice(1)))) == str(ours.explain(data.take(slice(1))))


@pytest.mark.weka
def test_any_other_classifier_has_only_wekas_own_views():
    data = wb.example("iris")
    logistic = wb.WekaClassifier("trees.LMT -I 2").fit(data)
    assert logistic.to_dot().startswith("digraph LMTree")
    assert "<img" not in logistic._repr_html_()
    with pytest.raises(wb.OptionError, match=r"only real Weka can read .*LMT"):
        logistic.to_rules()


@pytest.mark.weka
def test_wekas_own_filter_in_front_of_a_tree_is_followed():
    data = wb.example("iris")
    model = wb.WekaClassifier("meta.FilteredClassifier").fit(data)
    [step] = model.explain(data.take(slice(1))).steps
    assert (step.attribute, step.leaf) == ("petalwidth", "Iris-setosa (50.0)")
    assert "-inf-0.8" in step.test
    assert model.draw().notes == ("The tests are on the output of SupervisedDiscretize.",)
