"""The eigenvectors of a covariance matrix, as near to Weka's signs as rounding allows."""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.errors import DataError
from wekabridge.filters.projection.threads import one_thread
from wekabridge.javalike.sorting import weka_argsort
from wekabridge.javalike.sums import ordered_sum


def eigenpairs(encoded: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues of the columns' covariance, ascending, and a column for the vector of each.

    Weka's solver reduces the matrix to tridiagonal form, and there it mostly makes a vector's largest
    entry positive. Doing the same gives most of its signs; rounding error decides the rest.
    """
    from scipy.linalg import eigh_tridiagonal, lapack

    order = encoded.shape[1]
    with one_thread():
        covariance = encoded.T @ encoded / (len(encoded) - 1)
        if not np.isfinite(covariance).all():
            raise DataError("PrincipalComponents cannot square numbers as large as these. Rescale them.")
        if order == 1:
            return covariance[0], np.ones((1, 1))
        # Weka reduces from the last column. Reversed, the reflectors come in the form that dormqr takes.
        reduced, diagonal, beside, factors, _ = lapack.dsytrd(
            covariance[::-1, ::-1], lower=1, lwork=32 * order
        )
        values, vectors = eigh_tridiagonal(diagonal, beside, check_finite=False)
        sizes = np.abs(vectors)
        largest = (sizes >= sizes.max(axis=0) - 1e-12).argmax(axis=0)  # rounding must not settle a tie
        vectors *= np.sign(vectors[largest, np.arange(order)])
        vectors[1:] = lapack.dormqr("L", "N", reduced[1:, :-1], factors, vectors[1:], 64 * order + 4160)[0]
    return values, vectors[::-1]


def leading(values: Floats, vectors: Floats, variance: float, most: int) -> tuple[Floats, Floats]:
    """From ascending eigenpairs: all the values from the largest down, and the vectors that are kept."""
    values = np.maximum(values, 0.0)
    order = weka_argsort(values)[::-1]  # it reorders equal values, even in a sorted list
    with np.errstate(invalid="ignore"):
        enough = np.cumsum(values[order]) / ordered_sum(values) >= variance
    count = int(enough.argmax()) + 1 if enough.any() else len(values)
    return values[order], np.ascontiguousarray(vectors[:, order[: min(count, most) if most > 0 else count]])
