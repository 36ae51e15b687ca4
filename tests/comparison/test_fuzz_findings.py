"""Disagreements that fuzzing has found, each cut down to its cause."""

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.comparison.differences import normal_model_text
from wekabridge.comparison.fuzz.cases import run_fuzz_job
from wekabridge.comparison.jobs import Job, match_of
from wekabridge.comparison.refusals import BOTH, judge_filter_refusal, judge_refusal
from wekabridge.core.parsing import read_filter
from wekabridge.evaluation.protocols import plan

pytestmark = pytest.mark.weka

NUMERIC, NOMINAL = wb.Attribute("y"), wb.Attribute("y", "nominal", "ab")


def run_small_case(scheme, target, rows, weights=None):
    attributes = [wb.Attribute("x"), target]
    data = wb.Dataset(
        "small", attributes, np.array(rows, float), weights=weights and np.array(weights, float)
    )
    case = run_fuzz_job(Job("small", plan(data, test=data), match_of(scheme)))
    assert case.agree, case
    return case


@pytest.mark.parametrize(
    ("scheme", "weights"), [("RandomTree", [0, 0]), ("RandomTree -N 2", [0, 0]), ("RandomTree -N 2", [0, 1])]
)
def test_a_numeric_root_that_weighs_nothing_predicts_nan(scheme, weights):
    assert run_small_case(scheme, NUMERIC, [[1, 12], [2, 3]], weights).same_model


@pytest.mark.parametrize("weights", [[0, 0], [1, 0]])
@pytest.mark.parametrize("target", [NUMERIC, NOMINAL], ids=["numeric", "nominal"])
@pytest.mark.parametrize("flags", ["-P", "-P -I 1", "-N 2", "-N 2 -I 1"])
def test_reptree_refuses_weightless_growing_rows_only_where_weka_fails(flags, target, weights):
    run_small_case(f"REPTree {flags}", target, [[1, 1], [2, 0]], weights)


def test_a_forest_on_threads_is_refused_by_both_though_weka_would_hide_its_error():
    assert (
        run_small_case("RandomForest -I 2 -N 3 -num-slots 2", NOMINAL, [[1, 1], [2, 0]]).refusal == "by both"
    )


def test_a_forest_on_threads_agrees_on_weighted_rows_every_time():
    data = wb.example("glass").replace(weights=np.linspace(0.1, 3, 214))
    job = Job("glass", plan(data, test=data), match_of("RandomForest -I 12 -num-slots 2"))
    assert all(run_fuzz_job(job).same_model for _ in range(10))


@pytest.mark.weka("SimpleCart")
def test_simplecart_on_weightless_rows_is_refused_by_both_though_weka_throws_only_later():
    assert run_small_case("SimpleCart -U", NOMINAL, [[1, 1], [2, 0]], [0, 0]).refusal == "by both"


@pytest.mark.weka("NBTree")
@pytest.mark.parametrize("cut", [1.559827339226554e17, -(2.0**60), 2e23])
def test_nbtrees_huge_bins_agree_however_this_java_spells_them(cut):
    assert run_small_case("NBTree", NOMINAL, [[cut / 2, 0], [cut * 1.5, 1]]).same_model


def test_a_precision_whose_divisor_rounds_to_zero_is_undefined():
    attributes = [wb.Attribute("x"), wb.Attribute("y", "nominal", "cab")]
    train, test = (
        wb.Dataset("small", attributes, np.column_stack([x, y]), weights=np.array(weights))
        for x, y, weights in (
            ([5, 2, -8, 19, -12, 20, 9, -5], [0.0, 2, 2, 0, 2, 0, 0, 2], [1, 0.3, 1, 0.3, 1, 0.1, 0.3, 0.1]),
            (
                [-2, 15, 0, 13, 8, 12, 12, -7, 7, 1],
                [2, 2, np.nan, 0, 0, np.nan, 2, 2, 2, 0],
                [0.1, 0.1, 0.1, 0.25, 0.1, 0.1, 0.25, 0, 0.3, 0.25],
            ),
        )
    )
    assert wb.compare("J48 -U -B", train, test=test).cases[0].figure_differences == ()


def test_the_value_that_two_javas_round_differently_is_named_and_checked_by_its_neighbour():
    rows = [[5e-7, -6], [1e-6, -2], [1.5e-6, -1]]
    printed = wb.parse_scheme("RandomTree -num-decimal-places 6", "weka").fit(
        wb.Dataset("one", [wb.Attribute("x"), NUMERIC], np.array([[0, 5e-7]]))
    )
    notes = [run_small_case(f"RandomTree -N 3 -S {seed}", NUMERIC, rows).notes for seed in range(8)]
    assert any(notes) == ("0.000001" in printed.to_text())


def test_weka_is_not_asked_about_missing_and_infinite_values_on_which_its_simplecart_never_ends():
    rows = [[np.inf, 0], [np.nan, 1], [1, 0], [2, 1]] * 3
    assert "confuses missing values with +Infinity" in run_small_case("SimpleCart", NOMINAL, rows).refusal


def test_an_smo_with_a_pair_of_classes_that_have_no_rows_is_no_broken_model():
    rows = [[1, 0], [2, np.nan], [3, np.nan], [4, np.nan]]
    data = wb.Dataset("few", [wb.Attribute("x"), wb.Attribute("y", "nominal", "abc")], np.array(rows))
    assert judge_refusal(match_of("SMO").scheme, data, data) is None


def test_a_huge_odds_ratio_may_have_either_javas_digits_and_so_another_width():
    ratios = ["2.1453436207340346E18", "2.14534362073403469E18", "2.145343620734035E18"]
    ours, java_17s, other = (
        normal_model_text(f"{'=' * len(x)}\nOdds Ratios...\nx  {x}\ny  {'1':>{len(x)}}") for x in ratios
    )
    assert ours == java_17s != other


def test_huge_means_and_weights_agree_however_this_java_spells_them():
    case = run_small_case("NaiveBayes -K -O", NOMINAL, [[x * 1.234567e17, x % 2] for x in (2, 3, 7, 10)])
    assert (case.agree, case.refusal) == (True, None)
    spellings = ["-4.178453712418043E16", "-4.1784537124180432E16", "-4.178453712418044E16"]
    ours, java_17s, other = (normal_model_text(f"    Threshold    {x}\n") for x in spellings)
    assert ours == java_17s != other


def test_a_refusal_of_a_new_row_is_judged_too():
    case = run_small_case("IBk -W 1", NOMINAL, [[np.inf, 0], [1, 1]])
    assert case.refusal == "natively only, as the manual lists"


@pytest.mark.parametrize(("text", "known"), [("Standardize", [1.7e308, 1.7e308]), ("Normalize -S 0", [1, 2])])
def test_a_later_value_that_scaling_would_make_nan_is_refused_as_in_weka(text, known):
    data = wb.Dataset("r", [wb.Attribute("x"), NOMINAL], np.column_stack([[*known, np.inf], [0, 1, 0]]))
    training, scheme = data.take(slice(2)), read_filter(text)
    assert judge_filter_refusal(scheme, training, training) is None
    assert judge_filter_refusal(scheme, training, data) == (True, BOTH)
