"""The leading eigenvector of a symmetric matrix: Householder reduction, then QL with implicit shifts
(Bowdler, Martin, Reinsch and Wilkinson, 1968).

SimpleCart orders labels along this vector. Its sign and last bits show in the tree, so a library's
solver cannot stand in, and the order of operations must stay.
"""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, routine


@inlined
def _hypotenuse(a: float, b: float) -> float:
    larger, smaller = (abs(a), abs(b)) if abs(a) > abs(b) else (abs(b), abs(a))
    return float(larger * np.sqrt(1 + (smaller / larger) * (smaller / larger))) if larger else 0.0


@inlined
def _dot(a: Floats, b: Floats) -> float:
    result = 0.0
    for k in range(len(a)):
        result += a[k] * b[k]
    return result


@inlined
def _reflect(matrix: Floats, i: int, off_diagonal: Floats, p: Floats) -> float:
    """Clear row i up to its last off-diagonal entry. The row is left holding the reflection's vector."""
    u, scale = matrix[i, :i], 0.0
    for k in range(i):
        scale += abs(u[k])
    if scale == 0:
        return 0.0
    for k in range(i):
        u[k] /= scale
    h = _dot(u, u)
    g = -np.sqrt(h) if u[i - 1] > 0 else np.sqrt(h)
    off_diagonal[i - 1] = scale * g
    h -= u[i - 1] * g
    u[i - 1] -= g
    for j in range(i):
        p[j] = _dot(u, matrix[j]) / h
    half = _dot(u, p) / (h + h)
    for j in range(i):
        p[j] -= half * u[j]
    for j in range(i):
        for k in range(i):
            matrix[j, k] -= u[j] * p[k] + p[j] * u[k]
    return float(h)


@inlined
def _ql_step(d: Floats, e: Floats, vectors: Floats, low: int, high: int) -> float:
    """One shifted sweep of rotations over d[low..high]. Returns the shift."""
    g = d[low]
    p = (d[low + 1] - g) / (2 * e[low])
    r = -_hypotenuse(p, 1.0) if p < 0 else _hypotenuse(p, 1.0)
    d[low], d[low + 1] = e[low] / (p + r), e[low] * (p + r)
    shift, next_d, next_e = g - d[low], d[low + 1], e[low + 1]
    for i in range(low + 2, len(d)):
        d[i] -= shift

    p, sine, last_sine = d[high], 0.0, 0.0
    cosine = last_cosine = earlier_cosine = 1.0
    for i in range(high - 1, low - 1, -1):
        earlier_cosine, last_cosine, last_sine = last_cosine, cosine, sine
        g, h, r = cosine * e[i], cosine * p, _hypotenuse(p, e[i])
        e[i + 1] = sine * r
        sine, cosine = e[i] / r, p / r
        p = cosine * d[i] - sine * g
        d[i + 1] = h + sine * (cosine * g + sine * d[i])
        for k in range(len(d)):
            a, b = vectors[i, k], vectors[i + 1, k]
            vectors[i, k], vectors[i + 1, k] = cosine * a - sine * b, sine * a + cosine * b
    p = -sine * last_sine * earlier_cosine * next_e * e[low] / next_d
    e[low], d[low] = sine * p, cosine * p
    return float(shift)


@routine
def leading_eigenvector(matrix: Floats, work: Floats) -> int:
    """Destroys `matrix`. `work` has the same width and three more rows; the result is the index of one."""
    n = len(matrix)
    vectors, d, e, norms = work[:n], work[n], work[n + 1], work[n + 2]
    work[:] = 0.0
    for i in range(n - 1, 0, -1):
        norms[i] = _reflect(matrix, i, e, d)
    for i in range(n):
        d[i], vectors[i, i] = matrix[i, i], 1.0
        for j in range(i if norms[i] else 0):
            along = _dot(matrix[i, :i], vectors[j])
            for k in range(i):
                vectors[j, k] -= along * (matrix[i, k] / norms[i])

    shifts = size = 0.0
    for low in range(n):
        size = max(size, abs(d[low]) + abs(e[low]))
        high = low
        while abs(e[high]) > 2.0**-52 * size:
            high += 1
        while abs(e[low]) > 2.0**-52 * size:
            shifts += _ql_step(d, e, vectors, low, high)
        d[low], e[low] = d[low] + shifts, 0.0

    # Which of several equal eigenvalues counts as the largest depends on this selection sort.
    for i in range(n):
        least = i
        for j in range(i + 1, n):
            least = j if d[j] < d[least] else least
        d[i], d[least] = d[least], d[i]
        for k in range(n):
            vectors[i, k], vectors[least, k] = vectors[least, k], vectors[i, k]
    leading = n - 1
    while leading and d[leading - 1] == d[n - 1]:
        leading -= 1
    return leading
