"""Saving a fitted estimator, and opening a model file as one."""

import numpy as np

from wekabridge.core.files.saving import read_saved, write_saved
from wekabridge.core.files.wbm import Saved
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.estimators.base import Estimator
from wekabridge.estimators.parameters import estimator_for
from wekabridge.formats.files import File, path_of
from wekabridge.formats.inference.choices import Choices
from wekabridge.formats.registry import header_of


def saved_form(estimator: object) -> Saved:
    if not isinstance(estimator, Estimator):
        raise OptionError(f"expected a fitted wekabridge classifier or regressor, not {estimator!r}")
    return Saved(estimator._model(), estimator._labels, estimator._classes)


def save(estimator: Estimator, path: File, *, overwrite: bool = False) -> None:
    """Write a fitted estimator to a model file.

    Parameters
    ----------
    estimator : estimator
        One of wekabridge's.
    path : path or open file
        The name gives the format: our own .wbm, or for Weka .model or .model.gz.
    overwrite : bool, default=False
        Replace a read-only file.

    Examples
    --------
    >>> wb.save(wb.J48().fit(wb.example("iris")), "iris.wbm")
    """
    write_saved(saved_form(estimator), path, overwrite=overwrite)


def load(
    path: File, trust: bool = False, header: Dataset | File | None = None, *, apply_filter: bool | None = None
) -> Estimator:
    """Open a model file. That needs no Java and runs no code.

    Parameters
    ----------
    path : path or open file
        A .wbm file, or Weka's .model file.
    trust : bool, default=False
        Let real Weka load a model that has no native form, which can run code from the file.
    header : Dataset or path, optional
        The training data or its header, for a file of Weka's that does not hold it.
    apply_filter : bool, optional
        For a file in which a program saved a filter beside the classifier, and then required: True if new
        rows are raw, and False if they are filtered already.

    Returns
    -------
    estimator
        Fitted.

    Examples
    --------
    >>> wb.save(wb.J48(confidence=0.1).fit(wb.example("iris")), "iris.wbm")
    >>> wb.load("iris.wbm")
    J48(confidence=0.1)
    """
    given = None if header is None else header_of(header, Choices())
    model, labels, classes = read_saved(path, trust=trust, header=given, apply_filter=apply_filter)
    if labels is None and (declared := model.header.class_attribute.values):
        labels = np.array(declared, object)
    estimator: Estimator = estimator_for(model.scheme, labels is None)._adopt(model, labels, classes)
    estimator._note_file(str(path_of(path)))
    return estimator
