"""The estimator for a Weka option string."""

from wekabridge.estimators.base import Estimator
from wekabridge.estimators.filters import FilteredClassifier
from wekabridge.estimators.learners import BY_LEARNER, WekaClassifier
from wekabridge.estimators.transformers import BY_FILTER
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.options import Options
from wekabridge.models.schemes import Backend, Scheme, read_scheme


def parse_scheme(text: str, backend: Backend = "native") -> Estimator:
    """The estimator for a Weka option string, such as "RandomForest -I 50 -S 7"."""
    return _estimator(read_scheme(text, backend), backend)


def _estimator(scheme: Scheme, backend: Backend) -> Estimator:
    if isinstance(scheme, Options):
        return BY_LEARNER[scheme.learner](backend=backend, **scheme.option_values())
    if isinstance(scheme, FilteredScheme):
        transformer = BY_FILTER[scheme.filter.owner()](**scheme.filter.option_values())
        if hasattr(transformer, "backend"):
            transformer.backend = scheme.filter_backend or backend
        return FilteredClassifier(transformer, _estimator(scheme.inner, backend), weka_seed=scheme.weka_seed)
    return WekaClassifier(scheme.scheme)
