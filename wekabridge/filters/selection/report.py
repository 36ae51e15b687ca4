"""Weka's report on a selection, of all the rows or of each fold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.filters.selection.contract import Outcome, input_columns
from wekabridge.javalike.logarithm import logarithms
from wekabridge.javalike.numbers import column_text
from wekabridge.javalike.sorting import weka_argsort
from wekabridge.javalike.sums import ordered_sum

_LN_10 = 2.302585092994046


def _number_width(data: Dataset) -> int:
    return int(math.log(len(data.attributes)) + 1)


def _ranking_lines(outcome: Outcome, data: Dataset) -> str:
    """Weka shows the first digits of the smallest merit, so one of 1e-16 gives every line 19 decimals."""
    merits = outcome.merits
    fractions, large = np.abs(merits[np.isfinite(merits)]) % 1, merits[(merits >= 1) & (merits < np.inf)]
    decimals = int(np.abs(logarithms(fractions[fractions > 0]) / _LN_10).max(initial=-3) + 3)
    whole = int((logarithms(large) / _LN_10).max(initial=-1)) + 1
    width = decimals + max(whole, 2 if not (np.abs(merits) >= 1).all() else 0) + 1
    number_width = _number_width(data) + 1
    return "".join(
        f"{column_text(merit, width, decimals)}{column + 1:{number_width}} {data.attributes[column].name}\n"
        for column, merit in zip(outcome.columns.tolist(), merits.tolist(), strict=True)
    )


def selection_report(outcome: Outcome, evaluator_text: str, of_subsets: bool, data: Dataset) -> str:
    """`outcome.report` is the search's own text."""
    columns, target = outcome.columns.tolist(), data.class_attribute
    selected = "Selected attributes: "
    if columns:
        selected += f"{','.join(str(column + 1) for column in columns)} : {len(columns)}\n"
    if outcome.ranking:
        result = f"Ranked attributes:\n{_ranking_lines(outcome, data)}\n{selected}"
    else:
        result = selected + "".join(f"{' ' * 21}{data.attributes[column].name}\n" for column in columns)
    return (
        f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{outcome.report}"
        f"\nAttribute {'Subset ' if of_subsets else ''}Evaluator (supervised, Class "
        f"({'nominal' if target.type == 'nominal' else 'numeric'}): {data.class_index + 1} {target.name}):\n"
        f"{evaluator_text}\n{result}"
    )


@dataclass(frozen=True, eq=False)
class FoldSummary:
    """How the attributes fared in the folds' training rows. Each figure has a value for each of `names`.

    For a ranking the figures are `mean_merit`, `merit_deviation`, `mean_rank` and `rank_deviation`, and the
    best comes first. For a subset there is `folds`, the number that chose the attribute.
    """

    names: list[str]
    figures: dict[str, Floats]
    report: str


def _mean_and_deviation(values: Floats) -> tuple[Floats, Floats]:
    count = values.shape[1]
    mean = ordered_sum(values) / count
    return mean, np.sqrt(np.fmax((ordered_sum(values * values) - mean * mean * count) / count, 0.0))


def _ranking_summary(outcomes: Sequence[Outcome], data: Dataset, title: str) -> FoldSummary:
    merits, ranks = np.zeros((2, len(data.attributes), len(outcomes)))
    for fold, ranking in enumerate(filter(None, (outcome.ranking for outcome in outcomes))):
        merits[ranking.columns, fold] = ranking.merits
        ranks[ranking.columns, fold] = range(1, len(ranking.columns) + 1)
    table, width = np.array([*_mean_and_deviation(merits), *_mean_and_deviation(ranks)]), _number_width(data)
    order = [column for column in weka_argsort(table[2]).tolist() if table[2, column] > 0]
    lines = [
        f"{column_text(merit, 6, 3)} +-{column_text(merit_spread, 6, 3)}   {column_text(rank, width + 2, 1)} "
        f"+-{column_text(rank_spread, 5, 2)}  {column + 1:{width}} {data.attributes[column].name}\n"
        for column, (merit, merit_spread, rank, rank_spread) in zip(
            order, table.T[order].tolist(), strict=True
        )
    ]
    figures = dict(
        zip(("mean_merit", "merit_deviation", "mean_rank", "rank_deviation"), table[:, order], strict=True)
    )
    report = "".join([title, "average merit      average rank  attribute\n", *lines])
    return FoldSummary([data.attributes[column].name for column in order], figures, report)


def fold_summary(outcomes: Sequence[Outcome], data: Dataset, seed: int) -> FoldSummary:
    stratified = "(stratified), " if data.class_attribute.type == "nominal" else ""
    title = (
        f"\n\n=== Attribute selection {len(outcomes)} fold cross-validation {stratified}seed: {seed} ===\n\n"
    )
    if outcomes[0].ranking:
        return _ranking_summary(outcomes, data, title)
    columns, width = input_columns(data), _number_width(data)
    chosen = np.concatenate([outcome.columns for outcome in outcomes])
    counts = np.bincount(chosen, minlength=len(data.attributes))[columns]
    lines = [
        f"{count:12}({column_text(count / len(outcomes) * 100, 3, 0)} %)  "
        f"{column + 1:{width}} {data.attributes[column].name}\n"
        for column, count in zip(columns.tolist(), counts.tolist(), strict=True)
    ]
    report = "".join([title, "number of folds (%)  attribute\n", *lines])
    return FoldSummary(
        [data.attributes[column].name for column in columns], {"folds": counts.astype(float)}, report
    )
