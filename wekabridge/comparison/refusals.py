"""Judging a case that one side refuses: the other must refuse it too, or the manual must say why not."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from wekabridge.comparison.differences import first_node_difference, gaps
from wekabridge.core import registry
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import FilterScheme, FittingScheme, Learner
from wekabridge.core.scheme import Scheme
from wekabridge.data.dataset import Dataset
from wekabridge.errors import (
    DataError,
    StricterThanWekaError,
    WekaError,
    WekaUnavailableError,
    WekaWouldHangError,
)
from wekabridge.jvm import classifier

BOTH = "by both"

# Weka ends some fits without an error, but with a model that prints this and cannot answer. A sound SMO
# prints it for a pair of classes that have no rows.
_BROKEN_MODEL = re.compile("tree can't be printed|(?<!BinarySMO: )No model built yet")


class Judgement(NamedTuple):
    explained: bool
    reason: str


def refuse_if_endless(scheme: Learner, data: Dataset) -> None:
    """Raise the native learner's error, if there is one that means that Weka would never finish."""
    native: Any = scheme.native
    if native and not native.stages()[0]:
        try:
            native.fit(data)
        except DataError as error:
            if isinstance(error, WekaWouldHangError) and error.certain:
                raise


def on_one_thread(scheme: Learner) -> Learner:
    """The scheme with one thread.

    On several, Weka's ensembles hide their members' errors, and bags of weighted rows can vary.
    """
    is_threaded = scheme.native and scheme.native.with_role("threads", 1) != scheme.native
    return scheme.with_role("threads", 1) if is_threaded else scheme


def _known_fault(scheme: Scheme, error: WekaError) -> str | None:
    """The reason for an error that the manual lists among Weka's faults, or None for any other."""
    faults = (
        fault for part in scheme.walk() if isinstance(part, FittingScheme) for fault in part.weka_faults
    )
    return next((f"by Weka only: {reason}" for words, reason in faults if words in str(error)), None)


def _train_in_weka(scheme: Learner, data: Dataset) -> classifier.WekaModel | WekaError:
    try:
        # Not through the scheme, which would apply our own checks.
        model = classifier.train(scheme.classname, on_one_thread(scheme).flags, data, keep=False)
        if failure := _BROKEN_MODEL.search(model.full_text()):
            return WekaError(failure[0])
    except WekaUnavailableError:
        raise
    except WekaError as error:
        return error
    return model


def _judge_our_refusal(error: DataError, weka_refuses: Callable[[], bool]) -> Judgement:
    if isinstance(error, WekaWouldHangError):
        return Judgement(True, f"natively; Weka is not asked, as {error.reason}")
    if weka_refuses():
        return Judgement(True, BOTH)
    if isinstance(error, StricterThanWekaError):
        return Judgement(True, "natively only, as the manual lists")
    return Judgement(False, f"Weka takes rows that we refuse: {error}")


def _judge_wekas_refusal(scheme: Scheme, error: WekaError) -> Judgement:
    reason = _known_fault(scheme, error)
    return Judgement(bool(reason), reason or f"We take rows that Weka refuses: {error}")


def _filter_error(scheme: FilterScheme, data: Dataset, test: Dataset) -> WekaError | None:
    """Weka's own, without the twin that would apply our checks."""
    try:
        registry.IN_WEKA["filter"].scheme_type.in_full(scheme.option_string).fit(data).transform(test)
    except WekaUnavailableError:
        raise
    except (WekaError, DataError) as error:
        return WekaError(str(error))
    return None


def judge_filter_refusal(scheme: FilterScheme, data: Dataset, test: Dataset) -> Judgement | None:
    """Whether a refusal is explained, or None if both sides filter `data` and then `test`."""
    try:
        scheme.fit(data).transform(test)
    except DataError as error:
        return _judge_our_refusal(error, lambda: _filter_error(scheme, data, test) is not None)
    refusal = _filter_error(scheme, data, test)
    return None if refusal is None else _judge_wekas_refusal(scheme, refusal)


def _cannot_answer(weka: classifier.WekaModel, test: Dataset) -> bool:
    with suppress(WekaError):
        weka.distributions(test)
        return False
    return True


def judge_refusal(scheme: Learner, data: Dataset, test: Dataset) -> Judgement | None:
    """Whether a refusal is explained, or None if both sides train on `data` and answer for `test`."""
    try:
        native = scheme.fit(data)
    except DataError as error:
        return _judge_our_refusal(error, lambda: isinstance(_train_in_weka(scheme, data), WekaError))
    weka = _train_in_weka(scheme, data)
    if isinstance(weka, WekaError):
        return _judge_wekas_refusal(scheme, weka)
    try:
        native.distributions(test)
    except DataError as error:
        return _judge_our_refusal(error, lambda: _cannot_answer(weka, test))
    try:
        weka.distributions(test)
    except WekaError as error:
        if reason := _known_fault(scheme, error):
            return _judge_row_by_row(native, weka, test) or Judgement(True, reason)
        return Judgement(False, f"We answer for rows that Weka refuses: {error}")
    return None


def _judge_row_by_row(native: Model, weka: classifier.WekaModel, test: Dataset) -> Judgement | None:
    """The trees must still be the same, and so must the answers for the rows that Weka can take."""
    if node := first_node_difference(native.full_text(), weka.full_text(), ""):
        return Judgement(False, f"The models differ: native has {node.native}, and Weka {node.weka}")
    for row in range(len(test)):
        one = test.take(np.array([row]))
        with suppress(WekaError):
            if gap := gaps(native.distributions(one), weka.distributions(one)).max():
                return Judgement(False, f"The answers for held-out row {row + 1} differ by {gap:.3g}")
    return None
