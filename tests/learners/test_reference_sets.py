"""Every learner on the 24 UCI sets, and on four bundled sets with a numeric class.

Each set gets a share of the option sets. With WEKABRIDGE_EVERY_OPTION=1 it gets them all.
"""

import os

import pytest

import wekabridge as wb
from tests.support.parity import assert_same_or_refused
from wekabridge.comparison.fuzz.cases import FUZZED_LEARNERS
from wekabridge.core.variants import variants
from wekabridge.papers.sets import CHECKSUMS as DATASETS

pytestmark = pytest.mark.weka("3.9.6", "SimpleCart", "NBTree")
EVERY_OPTION = os.environ.get("WEKABRIDGE_EVERY_OPTION") == "1"
NUMERIC_CLASSES = {"cpu": "class", "labor": "wage-increase-first-year", "credit-g": "age", "glass": "RI"}


def check(learner, data, turn, n_turns):
    """The defaults, and the share of the other option sets whose turn it is."""
    schemes = [scheme for scheme in variants(FUZZED_LEARNERS[learner]) if scheme.weka_can_run]
    chosen = [s for at, s in enumerate(schemes) if EVERY_OPTION or at == 0 or at % n_turns == turn]
    for scheme in chosen:
        assert_same_or_refused(scheme.for_fuzzing(data).option_string, data)


@pytest.mark.parametrize("name", DATASETS)
@pytest.mark.parametrize("learner", FUZZED_LEARNERS)
def test_a_nominal_class_gives_wekas_text_and_probabilities(shared, learner, name):
    data = wb.read(shared / f"data/uci/{name}.arff")
    check(learner, data, list(DATASETS).index(name), len(DATASETS))


@pytest.mark.parametrize("name", NUMERIC_CLASSES)
@pytest.mark.parametrize("learner", FUZZED_LEARNERS)
def test_a_numeric_class_gives_wekas_text_and_predictions(learner, name):
    check(learner, wb.example(name).with_class(NUMERIC_CLASSES[name]), list(NUMERIC_CLASSES).index(name), 4)
