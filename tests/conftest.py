import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data, which holds `arff-cases` and `data/uci`."""
    folder = os.environ.get("WEKABRIDGE_TEST_DATA")
    if not folder:
        pytest.skip("WEKABRIDGE_TEST_DATA is not set")
    return Path(folder)
