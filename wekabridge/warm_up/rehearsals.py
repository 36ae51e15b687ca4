"""Small jobs that are run only for the kernels that they compile."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from wekabridge.compiled.cache import failures_to_save
from wekabridge.core import registry
from wekabridge.core.fitting import Learner
from wekabridge.core.parsing import read_learner
from wekabridge.core.variants import all_filters, variants
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaBridgeError
from wekabridge.evaluation.protocols import plan
from wekabridge.formats.registry import FORMATS, read, write
from wekabridge.javalike.serialization.stream import MARK, Stream
from wekabridge.learners.trees.layout import layout_of
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.tree import NODE, Tree
from wekabridge.metrics.figures import measure
from wekabridge.warm_up.samples import sample, samples

# Each job is tried on data that it may not take, and a model is asked for what it may not have.
_unless_refused = partial(suppress, WekaBridgeError)


def _evaluation() -> None:
    for data in (sample(), sample(0)):
        width = len(data.class_attribute.values) or 1
        measure((fold.train, fold.test, np.ones((len(fold.test), width))) for fold in plan(data, folds=2))


def _walking() -> None:
    """The predictor, without the much longer wait for a learner that grows a tree."""
    leaf = Tree(np.zeros(1, NODE), np.zeros((1, 1)), np.zeros(0, np.int32), 0)
    answers(layout_of([leaf]), np.zeros((1, 1)))


def _files() -> None:
    with TemporaryDirectory() as folder:
        for extension in FORMATS:
            path = Path(folder, f"sample.{extension}")
            for data in samples():
                with _unless_refused():
                    write(data, path, lose="all", overwrite=True)
                    read(path)
    Stream(MARK + b"p")  # Java's null


def _filters(entry: registry.Entry) -> None:
    for scheme in all_filters():
        if type(scheme) is entry.scheme_type:
            for data in samples():
                with _unless_refused():
                    fitted = scheme.fit_for_training(data).fitted
                    fitted.transform(data)
                    fitted.text()


def _use(learner: Learner, data: Dataset) -> None:
    with _unless_refused():
        model = learner.fit(data, keep=False)
        model.distributions(data)
        model.choices(data)
        model.full_text()
        model.importances()


def _learners(entry: registry.Entry) -> None:
    learners = list(variants(entry))
    if entry.rehearsal_flags:
        learners.append(read_learner(f"{entry.classname} {entry.rehearsal_flags}"))
    for learner in learners:
        for data in samples():
            _use(learner, data)


def all_rehearsals() -> list[Callable[[], None]]:
    """Together they call every kernel."""
    learners = [partial(_learners, entry) for entry in registry.LEARNERS if not entry.only_opens]
    filters = [partial(_filters, entry) for entry in registry.FILTERS if not entry.only_opens]
    return [*learners, _files, _evaluation, *filters]


def rehearse_share(part: str, parts: str) -> None:
    """Run one process's share of them all."""
    for rehearse in all_rehearsals()[int(part) :: int(parts)]:
        rehearse()
        if failures_to_save:
            sys.exit(failures_to_save[0].strerror)


def rehearse_ahead(*learners: str) -> None:
    """Compile what a run that evaluates these learners in turn needs last, and work back from there."""
    _evaluation()
    _walking()
    for text in reversed(learners):
        for data in (sample(), sample(0)):
            _use(read_learner(text), data)
