"""Holding a native learner against live Weka."""

import re

import numpy as np
import pytest

from wekabridge.comparison.class_place import class_place
from wekabridge.comparison.differences import normal_model_text
from wekabridge.comparison.refusals import judge_refusal
from wekabridge.core.parsing import in_weka, read_learner
from wekabridge.errors import DataError, WekaError
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def needing_weka(scheme, *values):
    """A test parameter, marked with the Weka that the scheme needs."""
    words = scheme.split()
    extra = words[:1] if words[0] in ("SimpleCart", "NBTree") else []
    extra += ["SimpleCart"] if words[0] == "SMOTE" else []  # Debian's Weka 3.6 holds both
    extra += ["3.9.6"] if words[0].endswith(("J48", "PART")) and "-R" in words else []
    return pytest.param(scheme, *values, marks=pytest.mark.weka(*extra))


def assert_same_or_refused(text, data):
    """If one side refuses the data, the other must too, or the manual must say why not."""
    try:
        assert_same_as_weka(text, data)
    except (DataError, WekaError):
        judgement = judge_refusal(read_learner(text), four_rows_in_five(data), data)
        if not (judgement and judgement.explained):
            raise
        return False
    return True


def four_rows_in_five(data):
    return data.take(np.flatnonzero(np.arange(len(data)) % 5))


def java_release():
    return int(re.match(r"\d+", worker_for(main_weka()).java_version)[0])


def assert_same_text(ours, wekas, java):
    """Digit for digit; but from 19 on, Java prints huge odds ratios with other digits than 17's."""
    if java >= 19 and "Odds Ratios" in ours:
        ours, wekas = normal_model_text(ours), normal_model_text(wekas)
    assert ours.split("\n") == wekas.split("\n")


def assert_same_as_weka(text, data):
    """Train on four rows in five. The text, and every row's answer to the last bit, must be Weka's."""
    scheme, rows = read_learner(text), four_rows_in_five(data)
    place = class_place(scheme, data)
    native, weka = scheme.fit(place.for_native(rows)), in_weka(scheme).fit(place.for_weka(rows), keep=False)
    native = native.allowing_for(weka.version)[0]
    assert_same_text(native.full_text(), weka.full_text(), java_release())
    assert_same_text(native.text(), weka.text(), java_release())
    assert scheme.printed_flags == list(weka.held.options)
    np.testing.assert_array_equal(
        native.distributions(place.for_native(data)), weka.distributions(place.for_weka(data))
    )
