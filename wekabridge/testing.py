"""Assertions for a test suite. Importing this module imports nothing heavy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wekabridge.comparison.report import Report
    from wekabridge.data.dataset import Dataset

__all__ = ["assert_matches_weka"]


def assert_matches_weka(learner: Any, data: Dataset, **options: Any) -> Report:
    """Fail with the report of `wekabridge.compare`, unless it agrees.

    Parameters
    ----------
    learner, data, **options
        As in `compare`.

    Examples
    --------
    >>> report = wb.testing.assert_matches_weka(wb.J48(), wb.example("iris"), folds=2)
    """
    from wekabridge.comparison.harness import compare
    from wekabridge.comparison.report import failure_text

    __tracebackhide__ = True
    report = compare(learner, data, **options)
    if not report.agree:
        raise AssertionError(failure_text(report))
    return report
