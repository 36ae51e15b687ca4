"""Principal components as real Weka finds them."""

from typing import cast

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def weka_eigenpairs(data: Dataset, standardize: bool) -> tuple[Floats, Floats]:
    """The eigenvalues of Weka's PrincipalComponents filter, ascending, and a column for each one's vector."""
    pairs = worker_for(main_weka()).call(".components:eigenpairs", data, standardize)
    return cast(tuple[Floats, Floats], pairs)
