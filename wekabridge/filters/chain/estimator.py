"""FilterChain and MultiFilter as scikit-learn transformers."""

from wekabridge.estimators.filters import Transformer
from wekabridge.estimators.parameters import estimator_of
from wekabridge.filters.chain.scheme import FilterChainScheme, MultiFilterScheme


@estimator_of(FilterChainScheme)
class FilterChain(Transformer):
    """Filters in turn, each with its own seed and backend. It is what `"A + B"` stands for.

    If one of them is a sampler, it takes only a `Dataset`.

    Examples
    --------
    >>> chain = wb.FilterChain([wb.Remove("outlook"), wb.Normalize()])
    >>> chain.fit_transform(wb.example("weather.numeric")).rows()[0][:1]
    [1.0]
    """

    _may_make_labels = True


@estimator_of(MultiFilterScheme)
class MultiFilter(Transformer):
    """Weka's filters in turn, which all get one seed.

    If one of them is a sampler, it takes only a `Dataset`.

    Examples
    --------
    >>> both = wb.MultiFilter([wb.ReplaceMissingValues(), wb.Resample(percent=50)], random_state=7)
    >>> len(both.fit_transform(wb.example("labor")))
    28
    """

    _may_make_labels = True
