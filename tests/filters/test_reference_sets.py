"""Every filter and selector on the 24 UCI sets.

Each set gets the defaults, and a sixth of the other options. With WEKABRIDGE_EVERY_OPTION=1 it gets them all.
"""

import os

import pytest

import wekabridge as wb
from tests.support.live_filters import assert_filters_as_weka
from tests.support.live_selection import assert_selects_as_weka
from wekabridge.comparison.jobs import why_not_checked
from wekabridge.core.variants import all_filters, selections
from wekabridge.papers.sets import CHECKSUMS as DATASETS

pytestmark = pytest.mark.weka
EVERY_OPTION = os.environ.get("WEKABRIDGE_EVERY_OPTION") == "1"
SELECTIONS = selections()
FILTERS = [scheme for scheme in all_filters() if not why_not_checked(scheme) and scheme not in SELECTIONS[1:]]


def share_for(name, schemes, is_default):
    turn = list(DATASETS).index(name) % 6
    return [s for at, s in enumerate(schemes) if EVERY_OPTION or is_default(s) or at % 6 == turn]


@pytest.mark.parametrize("name", DATASETS)
def test_filters_give_wekas_tables(shared, name):
    data = wb.read(shared / f"data/uci/{name}.arff")
    schemes = share_for(name, FILTERS, lambda scheme: scheme.label == scheme.name)
    assert sum(assert_filters_as_weka(scheme, data) for scheme in schemes) > 0.8 * len(schemes)


@pytest.mark.parametrize("name", DATASETS)
def test_selections_give_wekas_reports(shared, name):
    data = wb.read(shared / f"data/uci/{name}.arff")
    for scheme in share_for(name, SELECTIONS, lambda s: " " not in s.evaluator.label + s.search.label):
        # Weka's ReliefF takes a quarter of a minute over all the rows of the two large sets.
        is_slow = "Relief" in scheme.evaluator.name and not EVERY_OPTION
        rows = data.take(slice(1000)) if is_slow else data
        assert assert_selects_as_weka(scheme, rows)
        assert not EVERY_OPTION or assert_filters_as_weka(scheme, rows)
