"""Saving a fitted estimator, and opening a model file as one."""

import numpy as np

from wekabridge.core.files.saving import read_saved, write_saved
from wekabridge.core.files.wbm import Saved
from wekabridge.errors import OptionError
from wekabridge.estimators.base import Estimator
from wekabridge.estimators.parameters import estimator_for
from wekabridge.formats.files import File, path_of


def save(estimator: Estimator, path: File, *, overwrite: bool = False) -> None:
    """Write a fitted estimator as our own .wbm, or for Weka as .model or .model.gz, by the file's name.

    Only with `overwrite` does it replace a read-only file.
    """
    if not isinstance(estimator, Estimator):
        raise OptionError(f"expected a fitted wekabridge classifier or regressor, not {estimator!r}")
    write_saved(Saved(estimator._model(), estimator._labels, estimator._classes), path, overwrite=overwrite)


def load(path: File, trust: bool = False) -> Estimator:
    """The fitted estimator in a .wbm file or in Weka's .model file. That needs no Java and runs no code.

    With `trust`, a .model file that has no native form is loaded by real Weka, which can run code from it.
    """
    model, labels, classes = read_saved(path, trust=trust)
    if labels is None and (declared := model.header.class_attribute.values):
        labels = np.array(declared, object)
    estimator: Estimator = estimator_for(model.scheme, labels is None)._adopt(model, labels, classes)
    estimator._note_file(str(path_of(path)))
    return estimator
