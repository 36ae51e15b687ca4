import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest

@pytest.mark.weka
@pytest.mark.parametrize("case", range(2))
def test_marked(case): ...

def test_plain(): ...

@pytest.mark.skip
def test_skipped_for_another_reason(): ...
"""


@pytest.mark.parametrize(
    ("required", "options", "status", "expected"),
    [
        ("", [], 0, "2 tests need real Weka and were skipped"),
        ("", ["-n", "1"], 0, "2 tests need real Weka and were skipped"),
        ("1", [], 1, "1 passed, 1 skipped, 2 errors"),
    ],
    ids=["plain", "xdist", "required"],
)
def test_without_java_marked_tests_are_counted_or_fail(tmp_path, required, options, status, expected):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_cases.py").write_text(TESTS)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-o", "markers=weka", *options],
        cwd=tmp_path,
        env=os.environ | {"WEKABRIDGE_JAVA_HOME": str(tmp_path), "WEKABRIDGE_REQUIRE_WEKA": required},
        capture_output=True,
        text=True,
    )
    assert expected in done.stdout
    assert done.returncode == status
