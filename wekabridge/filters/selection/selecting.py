"""An evaluator and a search as the options of a scheme, and running the two."""

from dataclasses import replace

import numpy as np

from wekabridge.core.fitting import FittingScheme
from wekabridge.core.options import scheme_option
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.filters.selection.best_first import BestFirstScheme
from wekabridge.filters.selection.cfs import CfsSubsetEvalScheme
from wekabridge.filters.selection.contract import Evaluator, Outcome, Search
from wekabridge.filters.selection.ranker import RankerScheme
from wekabridge.filters.selection.real_weka import select_in_weka
from wekabridge.filters.selection.report import selection_report

_EVALUATORS = ("InfoGain", "GainRatio", "Correlation", "ReliefF", "CFS -M")
_SEARCHES = ("BestFirst -D 2", "GreedyStepwise", "GreedyStepwise -R -N 1")


def evaluator_option(java: str) -> Evaluator:
    help = "What scores the attributes: InfoGain, GainRatio, Correlation, ReliefF or CFS, with its options."
    evaluator: Evaluator = scheme_option(
        "-E", CfsSubsetEvalScheme(), help, "evaluator", java=java, fuzz=_EVALUATORS
    )
    return evaluator


def search_option(java: str) -> Search:
    help = "What chooses among them. For an evaluator of single attributes the default is Ranker."
    search: Search = scheme_option("-S", BestFirstScheme(), help, "search", java=java, fuzz=_SEARCHES)
    return search


class Selecting(FittingScheme):
    """A scheme with an `evaluator` and a `search` among its options."""

    takes_weights, claims_weights = False, True
    weka_faults = (
        ("duplicate bin range", "two of the bins behind a selection have ranges that print alike"),
    )

    evaluator: Evaluator
    search: Search

    def _check_together(self) -> None:
        if self.search is self.options()["search"].default and not self.evaluator.scores_subsets:
            self._set("search", RankerScheme())
        if self.evaluator.native:  # asking any other would start Java, even to open a saved model
            self._check_pairing()

    def _check_pairing(self) -> None:
        if self.search.native and self.evaluator.scores_subsets != self.search.searches_subsets:
            what = "subsets, so it needs a search such as BestFirst"
            if not self.evaluator.scores_subsets:
                what = "single attributes, so it needs Ranker"
            raise OptionError(f"{self.evaluator.name} scores {what}, and not {self.search.name}")

    def select(self, data: Dataset) -> Outcome:
        """For rows that the evaluator has checked."""
        self._check_pairing()
        if self.evaluator.weka or self.search.weka:
            return select_in_weka(self.evaluator, self.search, data)
        with np.errstate(all="ignore"):
            scores = self.evaluator.score(data)
            outcome = self.search.run(scores, data)
        return replace(
            outcome, report=selection_report(outcome, scores.text, self.evaluator.scores_subsets, data)
        )

    def flags_after_fit(self, data: Dataset) -> list[str]:
        return ["-E", self.evaluator.printed_spec, "-S", self.search.spec_after_fit(data)]
