"""The filters of rows. The tests lack Weka's SMOTE package, so it is held to known answers of that one."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imblearn.pipeline import make_pipeline
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

import wekabridge as wb
from tests.support.live_filters import unweighted
from tests.support.made_up import reviews
from wekabridge.javalike.random import generator, next_below, next_doubles, shuffle

DIABETES = wb.example("diabetes")
SAMPLERS = ["Resample -B 1", "SpreadSubsample -M 1", "SMOTE"]


@pytest.mark.parametrize(("text", "size"), [("Resample -B 1", 384), ("SpreadSubsample -M 1", 268)])
def test_the_known_rows_are_drawn(text, size):
    sampler = wb.parse_filter(text)
    assert np.bincount(sampler.fit_resample(DIABETES).matrix[:, -1].astype(int)).tolist() == [size, size]
    assert sampler.sample_indices_[:5].tolist() == [741, 140, 536, 494, 412]


def test_smote_makes_the_known_rows():
    made = wb.SMOTE().fit_resample(DIABETES)
    assert (len(made), made.rows()[768][:2]) == (1036, [6.200946432652498, 150.44463880727125])
    assert made.rows()[:768] == DIABETES.rows()
    assert made.relation.endswith("-weka.filters.supervised.instance.SMOTE-C0-K5-P100.0-S1")


def smote_by_the_textbook(data, label, k, percent):
    """One row and one cell at a time, with none of the kernels' blocks and shortcuts."""
    target, is_nominal = data.class_index, [bool(a.values) for a in data.attributes]
    cells = np.where(is_nominal & np.isnan(data.matrix), 0, data.matrix).tolist()
    inputs, members = (
        [j for j in range(len(is_nominal)) if j != target],
        [r for r in cells if r[target] == label],
    )
    pairs = {j: Counter((row[j], row[target]) for row in cells) for j in inputs if is_nominal[j]}
    sizes = {j: Counter(row[j] for row in cells) for j in pairs}

    def distance(a, b):
        total = 0.0
        for j in inputs:
            if is_nominal[j]:
                shares = (
                    pairs[j][a[j], c] / sizes[j][a[j]] - pairs[j][b[j], c] / sizes[j][b[j]] for c in classes
                )
                total += np.cumsum(list(map(abs, shares)))[-1]
            else:
                total += (a[j] - b[j]) * (a[j] - b[j])
        return (1, 0) if math.isnan(total) else (0, math.sqrt(total))

    classes, random, order = range(len(data.class_attribute.values)), generator(1), np.arange(len(members))
    if extra := int((percent / 100 - percent // 100) * len(members)):
        shuffle(order, random)
    for at, row in enumerate(members):
        near = sorted(members[:at] + members[at + 1 :], key=lambda other, row=row: distance(row, other))[:k]
        for _ in range(int(percent // 100) + (at in order[:extra])):
            other, made = near[next_below(random, k)], list(row)
            for j in inputs:
                votes = Counter(each[j] for each in [row, *near])
                made[j] = (
                    max(sorted(votes), key=votes.get)
                    if is_nominal[j]
                    else row[j] + next_doubles(random, 1)[0] * (other[j] - row[j])
                )
            yield made


@given(seed=st.integers(0, 200), k=st.integers(1, 4), percent=st.sampled_from([30, 100, 250]))
def test_smote_follows_its_description_on_labels_ties_and_missing_values(seed, k, percent):
    data = unweighted(seed).take(slice(80))
    classes = np.fmax(data.column(data.class_index), 0).astype(int)
    label = np.bincount(classes).argmax()
    k = min(k, (classes == label).sum() - 1)
    made = wb.SMOTE(class_position=str(label + 1), k_neighbors=int(k), percent=percent).fit_resample(data)
    expected = np.reshape(list(smote_by_the_textbook(data, label, k, percent)), (-1, len(data.attributes)))
    np.testing.assert_array_equal(made.matrix[len(data) :], expected)


def test_smote_finds_the_same_neighbours_past_the_edge_of_a_block():
    cells = np.column_stack([np.random.default_rng(0).integers(0, 9, (300, 3)), np.zeros(300)])
    data = wb.Dataset("ties", [*map(wb.Attribute, "abc"), wb.Attribute("y", "nominal", "pq")], cells)
    made = wb.SMOTE().fit_resample(data)
    np.testing.assert_array_equal(made.matrix[300:], list(smote_by_the_textbook(data, 0, 5, 100)))


def test_smotes_class_may_be_named():
    named, numbered = (
        wb.SMOTE(class_position=label).fit_resample(DIABETES) for label in ("tested_negative", "1")
    )
    assert (len(named), named.rows()) == (1268, numbered.rows())


def test_a_label_that_weka_reads_as_a_position_is_noted():
    with pytest.warns(wb.DataWarning, match="so it adds to the class 0. The class of that name is 2"):
        wb.SMOTE(class_position="1").fit_resample(DIABETES.matrix[:, :-1], DIABETES.matrix[:, -1].astype(int))


@pytest.mark.parametrize("text", SAMPLERS)
def test_imbalanced_learns_pipeline_gives_what_the_chain_does(text):
    X, y = DIABETES.to_xy()
    piped = make_pipeline(wb.Normalize(), wb.parse_filter(text), wb.J48())
    chained = wb.parse_scheme(f"Normalize + {text} + J48")
    one, other = (
        cross_val_predict(e, X, y, cv=wb.WekaFolds(3), method="predict_proba") for e in (piped, chained)
    )
    np.testing.assert_array_equal(one, other)


@pytest.mark.parametrize("text", [*SAMPLERS, "ClassBalancer"])
def test_later_rows_pass_untouched(text):
    model = wb.FilteredClassifier(wb.parse_filter(text), wb.J48()).fit(DIABETES)
    np.testing.assert_array_equal(model.predict_proba(DIABETES), model.classifier_.predict_proba(DIABETES))
    assert wb.evaluate(model, DIABETES).total == len(DIABETES)


@pytest.mark.parametrize("text", SAMPLERS)
@pytest.mark.parametrize("form", [np.array, sparse.csr_array, pd.DataFrame, pl.DataFrame])
def test_rows_come_back_in_the_form_they_were_given(text, form):
    X, y = form(DIABETES.matrix[:, :-1]), DIABETES.matrix[:, -1].astype(bool)
    new_X, new_y = wb.parse_filter(text).fit_resample(X, y)
    assert (type(new_X), new_y.dtype) == (type(X), bool)
    cells = new_X.toarray() if sparse.issparse(new_X) else np.asarray(new_X)
    np.testing.assert_array_equal(
        np.column_stack([cells, new_y]), wb.parse_filter(text).fit_resample(DIABETES).matrix
    )


def test_smote_gives_a_frames_labels_in_their_own_types():
    X = pd.DataFrame({"n": range(8), "text": ["a", "b", None, "b"] * 2, "flag": [True, False] * 4})
    X["size"] = pd.Categorical([3, 1] * 4, categories=[3, 2, 1])
    new_X, new_y = wb.SMOTE().fit_resample(X, ["p"] * 5 + ["q"] * 3)
    assert (new_y, new_X.dtypes.tolist()[1:]) == (["p"] * 5 + ["q"] * 6, X.dtypes.tolist()[1:])
    pd.testing.assert_frame_equal(new_X[:8], X.astype({"n": float}))


def test_weights_reach_the_learner_or_else_rows_are_drawn_by_them():
    X, y = DIABETES.to_xy()
    weights = wb.ClassBalancer().fit_resample(DIABETES).weights
    assert weights[:2].tolist() == [1.4328358208955223, 0.768]
    balanced = wb.FilteredClassifier(wb.ClassBalancer(), LogisticRegression(max_iter=999)).fit(X, y)
    np.testing.assert_array_equal(
        balanced.classifier_.coef_, LogisticRegression(max_iter=999).fit(X.to_numpy(), y, weights).coef_
    )
    with pytest.warns(wb.DataWarning, match="cannot carry the weights"):
        _, drawn = wb.ClassBalancer().fit_resample(X, y)
    assert abs(drawn.value_counts(normalize=True).iloc[0] - 0.5) < 0.05


def test_sparse_text_stays_sparse_through_smote():
    made = wb.parse_filter("StringToWordVector + SMOTE + Normalize").fit_transform(reviews())
    assert sparse.issparse(made.cells)
    assert len(made) > 60


def test_a_sampler_says_what_to_call():
    with pytest.raises(AttributeError, match="call fit_resample"):
        wb.SMOTE().fit_transform(DIABETES)
    with pytest.raises(wb.DataError, match="filters rows, and y could not follow"):
        wb.parse_filter("Normalize + SMOTE").fit(*DIABETES.to_xy())


@pytest.mark.parametrize(
    ("text", "data", "cause"),
    [
        (
            "SMOTE",
            wb.example("iris").take(slice(51)),
            "needs 2 training rows or more of the class Iris-versicolor, which has 1 row",
        ),
        ("SMOTE -C 2", wb.example("iris").take(slice(55)), "needs 6 training rows .* has 5 rows. Lower -K"),
        ("SMOTE -C 3", DIABETES, "no label of the class, and no number from 1 to 2"),
        ("SMOTE", reviews(), "cannot use the string attribute 'review'"),
        ("SMOTE", wb.example("cpu"), "needs a nominal class"),
        ("SMOTE -P 1e12", DIABETES, "the limit is"),
        ("Resample -Z 0.01", DIABETES, "leaves none of the 768 rows"),
        ("Resample", DIABETES.replace(weights=np.full(768, 2.0)), "cannot use row weights, but row 1 has 2"),
        (
            "ClassBalancer",
            DIABETES.replace(weights=DIABETES.matrix[:, -1]),
            "tested_negative, whose rows all weigh 0",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_data_that_does_not_suit_is_refused_with_the_cause(text, data, cause):
    with pytest.raises(wb.DataError, match=cause):
        wb.parse_filter(text).fit_resample(data)
