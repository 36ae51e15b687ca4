"""Training a candidate and Weka on the same rows, and checking that they agree."""

from os import PathLike
from pathlib import Path
from typing import Any

from wekabridge.comparison.jobs import Job, match_of
from wekabridge.comparison.levels import standard_of
from wekabridge.comparison.report import Report
from wekabridge.comparison.trial import run_job
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.evaluation.protocols import plan


def compare(
    learner: Any,
    data: Dataset,
    *,
    reference: Any = None,
    filter: Any = None,
    folds: int | None = None,
    split: float | None = None,
    test: Dataset | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    level: str | None = None,
    tolerance: float | None = None,
    share: float | None = None,
    margin: float | None = None,
    inputs: str | None = None,
    weka_version: str | None = None,
    record: str | PathLike[str] | None = None,
    replay: str | PathLike[str] | None = None,
    name: str | None = None,
) -> Report:
    """Check a native learner against real Weka, or any scikit-learn estimator against a `reference` scheme.

    Fresh copies of both are trained on all the rows, and on each fold of the protocol (10 folds by
    default). A `filter` is fitted once for each of those, natively, and both get its output.

    `level` is "model", "probabilities" (within `tolerance`), "labels" (a `share` of them) or "accuracy"
    (equivalent within `margin`); by default, the strictest that the learner can be checked at. Weka's
    answers are stored in the folder `record`, or read from the folder `replay` with no Java, under the
    data's relation or `name`.
    """
    if record is not None and replay is not None:
        raise OptionError("record and replay cannot be used together: choose one")
    standard = standard_of(level, tolerance=tolerance, share=share, margin=margin)
    match = match_of(learner, reference, filter, standard, inputs=inputs, weka_version=weka_version)
    match.check(data)
    protocol = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
    store, stored = (None if folder is None else Path(folder) for folder in (record, replay))
    return Report((run_job(Job(name or data.relation, match.on_its_inputs(protocol), match, store, stored)),))
