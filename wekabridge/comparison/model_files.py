"""Our reading of Weka's .model file, held against Java running that same file."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from wekabridge.comparison.held_out import with_held_out_rows
from wekabridge.comparison.jobs import Job, Match, ModelFile
from wekabridge.comparison.levels import Standard
from wekabridge.comparison.oracles import ALL_ROWS, Oracle
from wekabridge.comparison.results import Case, Exhibit
from wekabridge.core import registry
from wekabridge.core.files.saving import read_saved
from wekabridge.core.fitted import Model
from wekabridge.core.predicting import answers_for
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError
from wekabridge.evaluation.protocols import Plan
from wekabridge.formats.files import read_bytes
from wekabridge.formats.inference.choices import Choices
from wekabridge.javalike.serialization.stream import MARK
from wekabridge.metrics.figures import predicted_classes

_OTHER_TEXT = (
    "The model's text is not compared, as the Weka that answered prints it in another layout, or with other "
    "options. So the proof covers only the paths that these rows take."
)


def open_model_file(path: Path, model: Model | None = None, header: Dataset | None = None) -> ModelFile:
    """`model` is our reading of the file, if it is already open."""
    content = read_bytes(path)
    if not content.startswith(MARK):
        read_saved(path)  # to refuse what is no model at all
        raise OptionError(f"{path} is not Weka's .model file, so Java cannot run it. Compare its scheme.")
    model = model or read_saved(path, header=header, apply_filter=False, only_natively=True).model
    if model.scheme.classname == registry.BEHIND_FILTER.classname:
        raise OptionError(f"Java runs the classifier of {path} alone. Open it with apply_filter=False.")
    if model.version:
        raise OptionError(f"only real Weka can run {path}, so there is no native reading to compare with it.")
    return ModelFile(path.name, content, hashlib.sha256(content).hexdigest()[:32], model)


def file_job(name: str, file: ModelFile, data: Dataset | str, standard: Standard, choices: Choices) -> Job:
    """`data` may be the path of a file, or the name of an example, to be read as `choices` say."""
    from wekabridge.evaluation.model_inputs import read_rows, with_classes  # it loads pyarrow

    if isinstance(data, str):
        rows = read_rows(file.model, data, choices, with_class=True).rows.data
    else:
        rows = with_classes(file.model, data)
    if not len(rows):
        raise DataError(f"{name} has no rows.")
    return Job(
        name, Plan("test", rows.header(), test=rows), Match(file.model.scheme, standard=standard, file=file)
    )


def run_file_job(job: Job, file: ModelFile, weka: Oracle) -> Case:
    (fold,), model = job.protocol, file.model
    weka.load(file)
    text, is_comparable = model.full_text(), model.prints_as(weka.version)
    # The text comes first, as predicting changes that of a few of Weka's classes.
    difference = weka.difference(text, True, ALL_ROWS) if is_comparable else None
    texts = model.text(), weka.text(False)
    ours, theirs = answers_for(model.distributions, fold.test), weka.distributions(fold.test, fold.rows)
    weka.finish_without_figures()

    level = job.match.standard.level or ("model" if is_comparable else "probabilities")
    case = job.case(
        weka_version=weka.version,
        standard=replace(job.match.standard, level=level),
        first_difference=difference,
        models_compared=is_comparable,
        labels=model.header.class_attribute.values,
        notes=() if is_comparable else (_OTHER_TEXT,),
        exhibit=Exhibit(file.name, texts),
    )
    classes = fold.train.class_only(), fold.test.class_only()
    chosen = predicted_classes(ours) if case.labels else np.empty(0)
    return with_held_out_rows(case, [fold.rows], [(*classes, ours)], [(*classes, theirs)], chosen, True)
