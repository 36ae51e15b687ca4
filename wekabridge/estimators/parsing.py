"""The estimator for a Weka option string."""

from typing import Any

from wekabridge.core.parsing import read_filter, read_learner
from wekabridge.core.scheme import Backend
from wekabridge.estimators.parameters import estimator_for


def parse_scheme(text: str, backend: Backend = "native") -> Any:
    """The estimator for a Weka option string, such as "RandomForest -I 50 -S 7"."""
    return estimator_for(read_learner(text, backend))


def parse_filter(text: str, backend: Backend = "native") -> Any:
    """The transformer for a filter's option string, such as "Remove -R 1"."""
    return estimator_for(read_filter(text, backend))
