"""Training a candidate and Weka on the same rows, and checking that they agree."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from wekabridge.comparison.jobs import Job, match_of
from wekabridge.comparison.levels import standard_of
from wekabridge.comparison.model_files import file_job, open_model_file
from wekabridge.comparison.report import Report
from wekabridge.comparison.trial import run_job
from wekabridge.core.parsing import names_model_file
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.evaluation.evaluate import refuse_training_options
from wekabridge.evaluation.protocols import plan
from wekabridge.formats.inference.choices import Choices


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
    """Check a native learner or filter against real Weka, or any scikit-learn estimator against a scheme.

    Fresh copies of both are trained on all the rows, and on each fold. A model from Weka's .model file is
    not trained: our reading of it is held against Java running that file, on all the rows.

    Parameters
    ----------
    learner : estimator or str
        One of ours or its option string; or any estimator, a function that makes one, or
        "module:factory". It may also be a filter alone, whose output is held against Weka's; or a
        .model file, or what `load` gave for one.
    data : Dataset
        The rows.
    reference : str, optional
        The Weka scheme that it is to match, if that is not its own.
    filter : transformer or str, or a list of them, optional
        Fitted natively for each fit, and checked against Weka's. Both sides get its output.
    folds : int, default=10
        Cross-validate in this many folds.
    split : float, optional
        Or train on this percentage of the rows, and test on the rest.
    test : Dataset, optional
        Or train on all the rows, and test on these.
    seed : int, default=1
        Of the shuffle.
    preserve_order : bool, default=False
        Do not shuffle the rows.
    level : {"model", "probabilities", "labels", "accuracy"}, optional
        By default, the strictest that the learner can be checked at.
    tolerance, share, margin : float, optional
        The gap allowed between probabilities, the share of labels that must agree, and the margin
        within which accuracies are equivalent.
    inputs : str, optional
        The form in which an estimator of your own gets nominal columns.
    weka_version : str, optional
        The Weka to compare with, such as "3.6.14".
    record, replay : path, optional
        A folder to store Weka's answers in, or to read them from with no Java.
    name : str, optional
        Of the case in reports and snapshots; by default, the data's relation.

    Returns
    -------
    Report
        True if the two agree. Printing it shows where they first differ.

    Examples
    --------
    >>> wb.compare("J48 -C 0.1", wb.example("iris"), folds=3).agree
    True
    """
    if record is not None and replay is not None:
        raise OptionError("record and replay cannot be used together: choose one")
    standard = standard_of(level, tolerance=tolerance, share=share, margin=margin)
    store, stored = (None if folder is None else Path(folder) for folder in (record, replay))
    if path := learner if names_model_file(learner) else getattr(learner, "__dict__", {}).get("loaded_from_"):
        training = {"reference": reference, "filter": filter, "folds": folds, "split": split, "test": test}
        refuse_training_options(training | {"inputs": inputs, "weka_version": weka_version})
        file = open_model_file(Path(path), getattr(learner, "model_", None))
        job = file_job(name or data.relation, file, data, standard, Choices())
    else:
        match = match_of(learner, reference, filter, standard, inputs=inputs, weka_version=weka_version)
        match.check(data)
        protocol = plan(data, folds=folds, split=split, test=test, seed=seed, preserve_order=preserve_order)
        job = Job(name or data.relation, match.on_its_inputs(protocol), match)
    return Report((run_job(replace(job, record=store, replay=stored)),))
