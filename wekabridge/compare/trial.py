"""Running one job: both sides on all the rows and on each fold, and what the answers show."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compare import differences
from wekabridge.compare.candidates import CandidateError, Fitted, FittedScheme
from wekabridge.compare.differences import TOLERANCE, NodeDifference, gaps, trees_of
from wekabridge.compare.jobs import Job
from wekabridge.compare.levels import LEVELS, paired_accuracy
from wekabridge.compare.oracles import ALL_ROWS, Folds, Oracle, oracle_for
from wekabridge.compare.results import Case, Exhibit, Matrix
from wekabridge.compare.sklearn_trees import under_title_of
from wekabridge.compare.snapshots import SnapshotError
from wekabridge.data.dataset import Dataset
from wekabridge.filters.fitted import FittedFilter
from wekabridge.metrics.figures import measure, predicted_classes
from wekabridge.models.filtered_scheme import FilteredScheme

_NEEDS = {"model": "to_text() and predict_proba()", "probabilities": "predict_proba()"}


def run_job(job: Job) -> Case:
    try:
        oracle = oracle_for(job)
    except SnapshotError as error:
        return job.case(problem=str(error))
    return _Trial(job, oracle).run()


class _Trial:
    def __init__(self, job: Job, weka: Oracle) -> None:
        self.job, self.weka = job, weka
        self.fit_candidate = job.match.candidate.fitter() if job.match.candidate else None
        self.node: NodeDifference | None = None
        self.header: str | None = None
        self.filter: str | None = None
        self.exhibit = Exhibit()
        self.notes: dict[str, None] = {}

    def fit(self, rows: Dataset, name: str) -> tuple[Fitted, list[FittedFilter]]:
        scheme, filters = self.job.match.scheme, []
        for _ in range(self.job.match.shared_filters):
            assert isinstance(scheme, FilteredScheme)
            fitted, rows, scheme = self.weka.prepare(scheme, rows, name)
            filters.append(fitted)
        # Native goes first: it refuses the data on which Weka would never finish.
        ours = self.fit_candidate(rows) if self.fit_candidate else FittedScheme(scheme, rows)
        self.weka.fit(scheme, rows, name)
        ours.allow_for(self.weka.version)
        self.notes |= dict.fromkeys(ours.notes)
        self.header = self.header or ours.header_difference
        if self.node is None and (name == ALL_ROWS or ours.best_level == "model"):
            self.compare_texts(ours, name)
        return ours, filters

    def compare_texts(self, ours: Fitted, name: str) -> None:
        text, theirs = ours.text(), self.weka.text(ours.prints_members)
        if text is not None and ours.best_level == "model":
            self.node = self.weka.difference(text, ours.prints_members, name)
            self.filter = differences.filter_difference(text, theirs or "") if self.node else None
        elif text is not None and theirs is not None:  # our print of the candidate's tree, as a hint
            titled = under_title_of(theirs, text)
            if not theirs.strip("\n").startswith(f"{titled}\n\n"):
                self.node = differences.first_node_difference(titled, theirs, name)
        if self.node or name == ALL_ROWS:
            member = self.node.tree if self.node else 1
            if member and trees_of(text or ""):  # of a forest, one tree is enough to look at
                text, theirs = ("".join(trees_of(t or "")[member - 1 : member]) for t in (text, theirs))
                name = f"{name}, tree {member}"
            self.exhibit = Exhibit(name, (text, theirs or None))

    def level(self, ours: Fitted) -> str:
        level = self.job.match.standard.level or ours.best_level
        if LEVELS.index(level) < LEVELS.index(ours.best_level):
            raise CandidateError(
                f"the level '{level}' needs a candidate with {_NEEDS[level]}. "
                f"This one can be checked at '{ours.best_level}' or below."
            )
        return level

    def run(self) -> Case:
        protocol = self.job.protocol
        ours, filters = self.fit(protocol.data, ALL_ROWS)
        standard = replace(self.job.match.standard, level=self.level(ours))
        tested, our_folds, their_folds, seconds = [], [], [], np.zeros(2)
        for number, fold in enumerate(protocol, 1):
            if fold.train is not protocol.data:
                ours, filters = self.fit(fold.train, f"fold {number}")
            held_out = fold.test
            for fitted in filters:
                held_out = fitted.transform(held_out)
            classes = fold.train.class_only(), fold.test.class_only()
            tested.append(fold.rows)
            our_folds.append((*classes, ours.distributions(held_out)))
            their_folds.append((*classes, self.weka.distributions(held_out, fold.rows)))
            seconds += ours.seconds, self.weka.seconds

        figures = measure(our_folds).figures(), self.weka.figures(their_folds)
        labels = protocol.data.class_attribute.values
        confusions = _confusion(figures[0], len(labels)), _confusion(figures[1], len(labels))
        # A last bit can move the ROC area far, so the figures bind only where the very doubles are expected.
        exact = standard.level == "model" and standard.tolerance <= TOLERANCE
        case = self.job.case(
            weka_version=self.weka.version,
            standard=standard,
            first_difference=self.node,
            models_compared=ours.best_level == "model",
            header_difference=self.header,
            filter_difference=self.weka.filter_difference or (self.filter if exact else None),
            figure_differences=differences.figure_differences(*figures),
            figures_required=exact and self.fit_candidate is None,
            native_seconds=float(seconds[0]),
            weka_seconds=float(seconds[1]),
            labels=labels,
            notes=tuple(self.notes),
            exhibit=replace(self.exhibit, confusions=confusions),
        )
        return _with_rows(case, np.concatenate(tested), our_folds, their_folds, ours.best_level != "labels")


def _confusion(figures: Mapping[str, float], size: int) -> Matrix:
    return tuple(tuple(figures[f"confusion[{i},{j}]"] for j in range(size)) for i in range(size))


def _pooled(folds: Folds) -> Floats:
    return np.concatenate([answers for _, _, answers in folds])


def _with_rows(case: Case, rows: Ints, our_folds: Folds, their_folds: Folds, probabilities: bool) -> Case:
    """The case with what its held-out rows show."""
    native, weka, tolerance = _pooled(our_folds), _pooled(their_folds), case.standard.tolerance
    found: dict[str, Any] = {
        "max_probability_gap": float(gaps(native, weka).max()) if probabilities else math.nan
    }
    among = np.ones(len(rows), bool)
    if case.labels:
        predicted = predicted_classes(native), predicted_classes(weka)
        differ = gaps(*predicted) > 0
        actual = np.concatenate([test.column(0) for _, test, _ in our_folds])
        weights = np.concatenate([test.weights for _, test, _ in our_folds])
        found["label_share"] = int((~differ).sum()) / len(rows)
        found["accuracy"] = paired_accuracy(actual, weights, *predicted)
        swapped = differences.swapped_labels(native, weka, case.labels, tolerance)
        found["header_difference"] = case.header_difference or swapped
        among = differ if case.level in LEVELS[2:] else among
    return replace(case, worst_rows=differences.worst_rows(rows, native, weka, tolerance, among), **found)
