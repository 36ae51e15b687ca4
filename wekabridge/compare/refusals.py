"""Judging a case that one side refuses: the other must refuse it too, or the manual must say why not."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekabridge.compare.differences import first_node_difference, gaps
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, WekaError, WekaUnavailableError
from wekabridge.jvm import classifier
from wekabridge.models.options import Options
from wekabridge.models.randomized import RandomForestOptions
from wekabridge.models.schemes import Scheme
from wekabridge.models.training import Model, train

BOTH = "by both"

# Each reason is a row of "What differs from Weka" or of "Data that is refused" in docs/learners.md.
_ENDLESS = {
    "grows without end": "natively; Weka is not asked, as its tree would grow without end",
    "would try every subset": "natively; Weka is not asked, as it would try every subset of many labels",
}
_NOT_ASKED = _ENDLESS | {
    # Weka loses rows there, and its SimpleCart may never finish.
    "both infinite and missing": "natively; Weka is not asked, as it confuses missing values with +Infinity",
}
_ONLY_WEKA = {
    ("NBTree", "NullPointer"): "by Weka only: two of an attribute's bins look alike in NBTree",
    ("REPTree", "Can't normalize"): "by Weka only: a leaf of REPTree weighs zero",
}
_WEIGHTLESS_LEAF = "by Weka only: a row reaches a random tree's leaf of weight zero"

# Weka ends some fits without an error, but with a model that prints this and cannot answer.
_BROKEN_MODEL = re.compile("tree can't be printed|No model built yet")


class Judgement(NamedTuple):
    explained: bool
    reason: str


def _reason(table: dict[str, str], error: Exception) -> str | None:
    return next((reason for words, reason in table.items() if words in str(error)), None)


def refuse_if_endless(scheme: Scheme, data: Dataset) -> None:
    """Raise the native learner's error, if there is one that means that Weka would never finish."""
    if isinstance(scheme, Options):
        try:
            train(scheme, data)
        except DataError as error:
            if _reason(_ENDLESS, error):
                raise


def on_one_thread(scheme: Scheme) -> Scheme:
    """On several threads, Weka's forest hides its trees' errors, and its bags of weighted rows can vary."""
    return replace(scheme, n_jobs=1) if isinstance(scheme, RandomForestOptions) else scheme


def _in_weka(scheme: Scheme, data: Dataset) -> Model | WekaError:
    try:
        # Not through `train`, which would apply our own checks.
        model = classifier.train(scheme.classname, on_one_thread(scheme).flags, data, keep=False)
        if failure := _BROKEN_MODEL.search(model.full_text()):
            return WekaError(failure[0])
    except WekaUnavailableError:
        raise
    except WekaError as error:
        return error
    return model


def judged(scheme: Options, data: Dataset, test: Dataset) -> Judgement | None:
    """None if both sides train on `data` and answer for `test`."""
    try:
        native = train(scheme, data)
    except DataError as error:
        if reason := _reason(_NOT_ASKED, error):
            return Judgement(True, reason)
        if isinstance(_in_weka(scheme, data), WekaError):
            return Judgement(True, BOTH)
        return Judgement(False, f"Weka trains on rows that we refuse: {error}")
    weka = _in_weka(scheme, data)
    if isinstance(weka, WekaError):
        known = {
            words: reason for (learner, words), reason in _ONLY_WEKA.items() if learner == scheme.learner
        }
        reason = _reason(known, weka)
        return Judgement(bool(reason), reason or f"We train on rows that Weka refuses: {weka}")
    try:
        weka.distributions(test)
    except WekaError as error:
        if scheme.learner.startswith("Random") and "Can't normalize" in str(error):
            return _judged_without_answers(native, weka, test)
        return Judgement(False, f"We answer for rows that Weka refuses: {error}")
    return None


def _judged_without_answers(native: Model, weka: Model, test: Dataset) -> Judgement:
    """The trees must still be the same, and so must the answers for the rows that Weka can take."""
    if node := first_node_difference(native.full_text(), weka.full_text(), ""):
        return Judgement(False, f"The models differ: native has {node.native}, and Weka {node.weka}")
    for row in range(len(test)):
        one = test.take(np.array([row]))
        with suppress(WekaError):
            if gap := gaps(native.distributions(one), weka.distributions(one)).max():
                return Judgement(False, f"The answers for held-out row {row + 1} differ by {gap:.3g}")
    return Judgement(True, _WEIGHTLESS_LEAF)
