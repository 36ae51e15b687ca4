import pytest

import wekabridge as wb
from tests.support.live_filters import unweighted


@pytest.fixture
def load(request):
    """Gives an example, a reference set, or for a number the hard data of that seed."""

    def named(name):
        if isinstance(name, int):
            return unweighted(name, numeric_class=name % 5 == 0)
        if name in wb.example_names():
            return wb.example(name)
        return wb.read(request.getfixturevalue("shared") / f"data/uci/{name}.arff")

    return named
