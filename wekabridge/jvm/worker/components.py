"""Fitting Weka's PrincipalComponents filter, and reading what it found."""

from typing import Any

import numpy as np
from jpype import JClass

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.worker.tables import to_instances, to_matrix


def eigenpairs(data: Dataset, standardize: bool) -> tuple[Floats, Floats]:
    pca, table = JClass("weka.filters.unsupervised.attribute.PrincipalComponents")(), to_instances(data)
    pca.setCenterData(not standardize)
    pca.setMaximumAttributes(1)  # it finds every vector all the same, and its output is not needed
    pca.setInputFormat(table)
    JClass("weka.filters.Filter").useFilter(table, pca)
    values = np.array(_field(pca, "m_Eigenvalues"), np.float64)
    return values, to_matrix(_field(pca, "m_Eigenvectors"), len(values))


def _field(owner: Any, name: str) -> Any:
    """The filter has no method that gives its eigenvectors."""
    field = owner.getClass().getDeclaredField(name)
    field.setAccessible(True)
    return field.get(owner)
