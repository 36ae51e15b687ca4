"""The options of PCA, and its fit on either backend."""

from dataclasses import dataclass

from wekabridge.data.dataset import Dataset
from wekabridge.filters.encoding import learn_encoding
from wekabridge.filters.pca import FittedPCA, eigenpairs, leading
from wekabridge.jvm.components import weka_eigenpairs
from wekabridge.models.backend import Backend
from wekabridge.models.filter_options import WEKA_FILTERS, FilterOptions
from wekabridge.models.options import at_least, option


@dataclass(kw_only=True, eq=False, repr=False)
class PCAOptions(FilterOptions):
    package = WEKA_FILTERS
    names = ("PrincipalComponents", "PCA")
    fitted_type = FittedPCA

    variance: float = option(
        "-R", 0.95, "Share of the variance to keep; above 1 keeps every component.", allowed=at_least(0)
    )
    name_terms: int = option("-A", 5, "Terms in a component's name; -1 is all.")
    max_components: int = option("-M", -1, "Most components to keep; -1 is no limit.")
    standardize: bool = option("-C", True, "Divide each column by its deviation, as well as centring it.")

    def _learn(self, data: Dataset, backend: Backend) -> FittedPCA:
        encoding = learn_encoding(data, self.owner(), "all" if self.standardize else "none")
        if backend == "weka":
            pairs = weka_eigenpairs(data, self.standardize)
        else:
            pairs = eigenpairs(encoding.encoded(data))
        eigenvalues, loadings = leading(*pairs, self.variance, self.max_components)
        return FittedPCA(
            **vars(encoding),
            scheme=self.scheme,
            n_rows=len(data),
            eigenvalues=eigenvalues,
            loadings=loadings,
            name_terms=self.name_terms,
        )
