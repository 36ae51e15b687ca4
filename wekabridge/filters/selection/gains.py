"""InfoGain and GainRatio, which score an attribute by what its bins say of the class."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import kernel, routine
from wekabridge.core.fitting import ClassUse
from wekabridge.core.options import option
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.filters.selection.contract import Evaluator, Scores
from wekabridge.filters.selection.tables import (
    Work,
    add_margins,
    binned_rows,
    code_blocks,
    count_pairs,
    gain_ratio,
    new_work,
    spread_missing,
)
from wekabridge.learners.trees.gains import branch_entropy, prior_entropy


@routine
def _information_gain(table: Floats, work: Work, separate: bool) -> float:
    """InfoGain shares out the missing counts by another formula than GainRatio."""
    lines, columns = table.shape[0] - 1, table.shape[1] - 1
    known = add_margins(table[:lines, :columns], work)
    if separate or not known:
        return prior_entropy(table, work.terms) - branch_entropy(table, work.terms)
    for i in range(lines):
        for j in range(columns):
            table[i, j] += (
                work.line_sums[i] / known * table[lines, j]
                + work.column_sums[j] / known * table[i, columns]
                + table[i, j] / known * table[lines, columns]
            )
    block = table[:lines, :columns]
    return prior_entropy(block, work.terms) - branch_entropy(block, work.terms)


@kernel
def _score(
    codes: Ints, sizes: Ints, classes: Ints, work: Work, separate: bool, ratio: bool, merits: Floats
) -> None:
    for at in range(len(codes)):
        table = work.table[: sizes[at] + 1, : work.table.shape[1]]
        count_pairs(codes[at], classes, table, work.counts)
        if ratio and not separate:
            spread_missing(table, work)
        merits[at] = gain_ratio(table, work.terms) if ratio else _information_gain(table, work, separate)


def _zero_or_not(data: Dataset) -> Dataset:
    """The data with 1 for each number other than 0."""
    is_number, cells = label_counts(data) < 0, data.cells.copy()
    values, columns = (cells, slice(None)) if isinstance(cells, np.ndarray) else (cells.data, cells.indices)
    np.copyto(values, np.sign(np.abs(values)), where=is_number[columns])
    return data.replace(cells=cells)


class _Gain(Evaluator):
    missing_as_value: bool = option(
        "-M",
        False,
        "Treat missing as a value of its own, and do not share it out.",
        java="not m_missing_merge",
    )

    @property
    def class_use(self) -> ClassUse:
        return "nominal"

    @property
    def takes_missing_class(self) -> bool:
        return False

    def _merits(self, rows: Dataset, ratio: bool) -> Floats:
        sizes = label_counts(rows)
        sizes[sizes < 0] = 2
        n_classes, merits = sizes[rows.class_index], np.empty(len(sizes))
        classes = np.fmin(rows.column(rows.class_index), n_classes).astype(np.uint32)
        work = new_work(sizes.max(), n_classes, len(rows))
        for block, codes in code_blocks(rows, sizes):
            _score(codes, sizes[block], classes, work, self.missing_as_value, ratio, merits[block[0] :])
        return merits

    def _text(self, title: str) -> str:
        return (
            f"\t{title}\n\tMissing values treated as separate\n" if self.missing_as_value else f"\t{title}\n"
        )


class InfoGainAttributeEvalScheme(_Gain):
    classname = "weka.attributeSelection.InfoGainAttributeEval"

    binarize: bool = option(
        "-B", False, "Tell only 0 from other numbers, and do not cut them into bins.", java="m_Binarize"
    )

    @property
    def takes_missing_class(self) -> bool:
        return self.binarize

    def score(self, data: Dataset) -> Scores:
        text = self._text("Information Gain Ranking Filter")
        if self.binarize:
            return Scores(
                f"{text}\tNumeric attributes are just binarized\n", self._merits(_zero_or_not(data), False)
            )
        return Scores(text, self._merits(binned_rows(data), False))


class GainRatioAttributeEvalScheme(_Gain):
    classname = "weka.attributeSelection.GainRatioAttributeEval"

    def score(self, data: Dataset) -> Scores:
        return Scores(self._text("Gain Ratio feature evaluator"), self._merits(binned_rows(data), True))
