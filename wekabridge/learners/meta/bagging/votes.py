"""Adding up the answers of an ensemble's members."""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import kernel
from wekabridge.data.dataset import Dataset
from wekabridge.learners.trees.layout import Layout
from wekabridge.learners.trees.predictor import add_answers
from wekabridge.learners.trees.sums import EPSILON, total


@kernel
def _normalise(totals: Floats, least: float) -> None:
    for i in range(len(totals)):
        whole = total(totals[i])
        if abs(whole) >= least:
            for c in range(totals.shape[1]):
                totals[i, c] /= whole


class Votes:
    """The sum of the members' probabilities for each row; or for a numeric class, of their answers."""

    def __init__(self, n_rows: int, header: Dataset) -> None:
        n_labels = len(header.class_attribute.values)
        self.is_numeric, self.totals = not n_labels, np.zeros((n_rows, n_labels or 1))
        self.n_cast = np.zeros(n_rows if self.is_numeric else 0)

    def add(self, rows: Ints | slice, answers: Floats) -> None:
        if self.is_numeric:
            self.n_cast[rows] += ~np.isnan(answers[:, 0])
            answers = np.where(np.isnan(answers), 0.0, answers)
        self.totals[rows] += answers

    def result(self, least: float = EPSILON) -> Floats:
        """Probabilities, for the rows whose sum reaches `least`; or the mean of the answers."""
        if self.is_numeric:
            n_cast = self.n_cast[:, None]
            return np.divide(self.totals, n_cast, out=np.full_like(self.totals, np.nan), where=n_cast > 0)
        _normalise(self.totals, least)
        return self.totals


def vote_of_trees(layout: Layout, data: Dataset) -> Floats:
    votes = Votes(len(data), data)
    add_answers(layout, data.cells, votes.totals, votes.n_cast)
    return votes.result()
