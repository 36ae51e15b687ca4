"""Ranking or choosing attributes on a whole data set, and perhaps in each fold of it."""

from dataclasses import dataclass
from typing import Any, cast

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Filter
from wekabridge.core.options import Kind
from wekabridge.core.parsing import scheme_of
from wekabridge.core.scheme import BackendChoice
from wekabridge.data.dataset import Dataset
from wekabridge.data.labels import list_with_dots
from wekabridge.data.matching import checked_rows
from wekabridge.data.validation import check_dataset
from wekabridge.display import view
from wekabridge.errors import OptionError
from wekabridge.evaluation.protocols import plan
from wekabridge.filters.selection.report import FoldSummary, fold_summary
from wekabridge.filters.selection.scheme import AttributeSelectionScheme
from wekabridge.progress import part


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """The chosen attributes. Printing it gives Weka's report.

    A ranking has the best first. A subset is in the data's order, with each attribute's merit by itself.
    """

    names: list[str]
    merits: Floats
    subset_merit: float  # NaN for a ranking
    in_folds: FoldSummary | None
    report: str
    evaluator: str
    search: str
    version: str | None  # of the Weka that answered, if one did
    _filter: Filter

    def transform(self, data: Dataset) -> Dataset:
        """The chosen attributes of these rows, and their class."""
        return self._filter.transform(checked_rows(data, self._filter.header))

    def to_pandas(self) -> Any:
        """Each chosen attribute's `merit`. With folds, every attribute has a row, with their figures too."""
        import pandas as pd

        chosen = pd.DataFrame({"merit": self.merits}, index=pd.Index(self.names, name="attribute"))
        if self.in_folds is None:
            return chosen
        in_folds = pd.DataFrame(self.in_folds.figures, index=pd.Index(self.in_folds.names, name="attribute"))
        return pd.concat([chosen, in_folds], axis=1)

    def plot(self) -> Any:
        """A Matplotlib figure with a bar for each merit."""
        return view("plots").selection_figure(self)

    def _repr_html_(self) -> str:
        return str(view("notebook").selection_html(self))

    def __str__(self) -> str:
        text = self.report + (self.in_folds.report if self.in_folds else "")
        return text + (f"\nAnswered by Weka {self.version}\n" if self.version else "")

    def __repr__(self) -> str:
        return f"<Selection of {len(self.names)}: {list_with_dots(self.names, 5)}>"


def selecting_scheme(evaluator: str, search: str | None, backend: BackendChoice) -> AttributeSelectionScheme:
    given = {"evaluator": evaluator, "search": search}
    parts = {
        kind: scheme_of(text, cast(Kind, kind), backend) for kind, text in given.items() if text is not None
    }
    return AttributeSelectionScheme(**parts)


def select(
    data: Dataset,
    evaluator: str = "CFS",
    search: str | None = None,
    *,
    folds: int | None = None,
    seed: int = 1,
    backend: BackendChoice = None,
) -> Selection:
    """Rank or choose attributes, as Weka's "Select attributes" panel does.

    This sees every row's class. To score a learner on selected attributes, put `AttributeSelection` in
    front of it instead, so that each fold selects for itself.

    Parameters
    ----------
    data : Dataset
        The rows.
    evaluator : str, default="CFS"
        "InfoGain", "GainRatio", "Correlation", "ReliefF" or "CFS", with any options; or any other of Weka's.
    search : str, optional
        Such as "Ranker -N 10" or "GreedyStepwise -B". By default it is BestFirst for an evaluator of
        subsets, and otherwise Ranker.
    folds : int, optional
        Also select on the training rows of each of this many folds, to see how steady the choice is.
    seed : int, default=1
        Of the folds.
    backend : {"native", "weka"}, optional
        By default, real Weka runs only what is not native.

    Returns
    -------
    Selection
        It has `names` and `merits`. Printing it gives Weka's report.

    Examples
    --------
    >>> wb.select(wb.example("iris"), "InfoGain", "Ranker -N 2").names
    ['petallength', 'petalwidth']
    """
    check_dataset(data)
    return select_with(selecting_scheme(evaluator, search, backend), data, folds, seed)


def select_with(scheme: AttributeSelectionScheme, data: Dataset, folds: int | None, seed: int) -> Selection:
    scheme.check(data := scheme.inputs_of(data))
    if folds is not None and scheme.evaluator.makes_attributes:
        raise OptionError(
            f"{scheme.evaluator.name} makes new attributes in each fold, so it cannot take folds."
        )
    in_folds = (
        [] if folds is None else [train for train, _ in plan(data, folds=folds, seed=seed).row_orders()]
    )
    outcomes = []
    for number, rows in enumerate([None, *in_folds]):
        with part(number, len(in_folds) + 1):
            scheme.check(training := data if rows is None else data.take(rows))
            outcomes.append(scheme.select(training))
    outcome, weka = outcomes[0], scheme.evaluator.weka or scheme.search.weka
    return Selection(
        names=list(outcome.new_names or (data.attributes[at].name for at in outcome.columns.tolist())),
        merits=outcome.merits,
        subset_merit=outcome.subset_merit,
        in_folds=None if folds is None else fold_summary(outcomes[1:], data, seed),
        report=outcome.report,
        evaluator=scheme.evaluator.option_string,
        search=scheme.search.option_string,
        version=weka.version if weka else None,
        _filter=scheme.keeping(outcome, data),
    )
