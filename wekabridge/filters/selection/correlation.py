"""The evaluator that scores an attribute by its correlation with the class."""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.options import option
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.errors import StricterThanWekaError
from wekabridge.filters.cells import column_extremes, each_column
from wekabridge.filters.selection.contract import (
    Evaluator,
    Scores,
    input_columns,
)
from wekabridge.filters.selection.parts import Parts
from wekabridge.filters.standardize.scheme import means_and_deviations
from wekabridge.javalike.numbers import decimal_text
from wekabridge.javalike.sums import ordered_sum


def _refuse_infinity(data: Dataset) -> None:
    if len(columns := np.flatnonzero(np.isinf(column_extremes(data)).any(axis=0))):
        name = data.attributes[columns[0]].name
        raise StricterThanWekaError(
            f"Correlation cannot score '{name}': it holds infinity. Make that missing."
        )


def _part_scores(data: Dataset, parts: Parts) -> Floats:
    """Weka gives 1 where a correlation is undefined, and then 0 if that is because a number is constant."""
    n, target, is_label = len(data), parts.of(data.class_index), parts.is_nominal[parts.sources]
    squares, products = parts.products(data.class_index, parts.sums / n)
    both = squares * squares[target, None]
    terms = np.where((both == 0) | (n <= 1), 1.0, products / np.sqrt(both))
    by_class = parts.is_nominal[data.class_index]
    terms = np.where(is_label | by_class, np.abs(terms), terms)
    for column, values in each_column(data, parts.sources[(terms == 1).any(axis=0) & ~is_label]):
        filled = np.where(np.isnan(values), parts.fills[column], values)
        # Weka goes by the variance, which is also 0 for numbers too small to square.
        if means_and_deviations(Dataset("", [Attribute("")], filled[:, None]))[1][0] == 0:
            own = terms[:, parts.starts[column]]
            own[own == 1] = 0.0
    scores = ordered_sum(parts.sums[target] * terms.T) / n if by_class else terms[0]
    return np.where(is_label & ((parts.sums == 0) | (parts.sums == n)), 0.0, scores)


class CorrelationAttributeEvalScheme(Evaluator):
    classname = "weka.attributeSelection.CorrelationAttributeEval"

    details: bool = option("-D", False, "Report the score of each label too.", java="m_detailedOutput")

    def score(self, data: Dataset) -> Scores:
        parts = Parts(data := rows_with_a_class(data))
        if not np.isfinite(parts.sums).all():
            _refuse_infinity(data)
        with np.errstate(all="ignore"):
            scores = _part_scores(data, parts)
        merits, details = np.zeros(len(data.attributes)), []
        merits[parts.sources] = scores
        for column in input_columns(data)[np.delete(parts.is_nominal, data.class_index)].tolist():
            attribute, own = data.attributes[column], parts.of(column)
            merits[column] = ordered_sum(parts.sums[own] * scores[own]) / len(data)
            if self.details:
                labels = zip(attribute.values, scores[own], strict=True)
                details += [
                    f"\n\n{attribute.name}",
                    *(f"\n\t{label}: {decimal_text(s, 6)}" for label, s in labels),
                ]
        listed = f"\n\tDetailed output for nominal attributes{''.join(details)}\n" if details else ""
        return Scores(f"\tCorrelation Ranking Filter{listed}", merits)
