"""The estimator for a Weka option string."""

from wekabridge.estimators.base import Estimator
from wekabridge.estimators.learners import BY_LEARNER, WekaClassifier
from wekabridge.models.options import Options
from wekabridge.models.schemes import Backend, read_scheme


def parse_scheme(text: str, backend: Backend = "native") -> Estimator:
    """The estimator for a Weka option string, such as "RandomForest -I 50 -S 7"."""
    scheme = read_scheme(text, backend)
    if isinstance(scheme, Options):
        return BY_LEARNER[scheme.learner](backend=backend, **scheme.option_values())
    return WekaClassifier(scheme.scheme)
