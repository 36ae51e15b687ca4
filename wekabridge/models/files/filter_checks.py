"""What must hold before a filter from a file may feed rows to compiled code."""

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.filters.columnwise import FittedDiscretize, FittedReplacement
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.pca import FittedPCA
from wekabridge.filters.random_projection import FittedRandomProjection
from wekabridge.filters.rmpod import FittedRMPOD
from wekabridge.models.files.checks import check_header, label_counts
from wekabridge.models.files.faults import require

MOST_FILTERS = 20  # one inside another

_SHAPES = "the filter's arrays do not fit each other"
_OUTPUTS = "the filter's outputs are not what its model was trained on"


def check_filter(fitted: FittedFilter, wanted: Dataset) -> None:
    """`wanted` is the header of the model behind the filter."""
    header, sources, labels = fitted.header, fitted.sources, fitted.labels
    check_header(header)
    sizes = label_counts(header)
    columns = (sources, labels, fitted.fills, fitted.means, fitted.scales)
    require(all(column.shape == (len(sources),) for column in columns), _SHAPES)
    require(
        (sources >= 0) & (sources < len(sizes)) & (sources != header.class_index),
        "the filter reads an attribute that does not exist",
    )
    require(labels < np.maximum(sizes[sources], 0), "the filter marks a label that does not exist")

    made = fitted.output_header
    require(wanted.class_attribute.values == header.class_attribute.values, _OUTPUTS)
    if made is None:
        require(wanted.class_index == len(wanted.attributes) - 1, _OUTPUTS)
    else:
        require((made.attributes, made.class_index) == (wanted.attributes, wanted.class_index), _OUTPUTS)
    outputs = np.delete(label_counts(wanted), wanted.class_index)
    if not isinstance(fitted, FittedDiscretize | FittedReplacement):
        require(len(outputs) == _projected_width(fitted) and (outputs < 0).all(), _OUTPUTS)
        return

    # Labels pass through as their indices, which must therefore stay whole and in range.
    given, fills = sizes[sources], fitted.fills
    require(made is not None and ((labels < 0) & (fitted.means == 0) & (fitted.scales == 1)).all(), _SHAPES)
    require(
        (given < 0) | np.isnan(fills) | ((fills >= 0) & (fills < given) & (fills == np.floor(fills))),
        "the filter fills in a label that does not exist",
    )
    if isinstance(fitted, FittedDiscretize):
        binned, starts = fitted.binned, fitted.starts
        require(binned.ndim == 1 and starts.shape == (len(binned) + 1,), _SHAPES)
        require((binned >= 0) & (binned < len(given)) & (np.diff(binned, prepend=-1) > 0), _SHAPES)
        require((starts >= 0).all() and (np.diff(starts) >= 0).all(), _SHAPES)
        require(fitted.cuts.shape == (starts[-1],), _SHAPES)
        given[binned] = np.diff(starts) + 1
    require(np.array_equal(given, outputs), _OUTPUTS)


def _projected_width(fitted: FittedFilter) -> int:
    width = len(fitted.sources)
    if isinstance(fitted, FittedPCA):
        factors = [fitted.loadings]
        require(fitted.eigenvalues.ndim == 1 and len(fitted.eigenvalues) >= factors[0].shape[-1], _SHAPES)
    elif isinstance(fitted, FittedRandomProjection):
        factors = [fitted.directions]
    else:
        assert isinstance(fitted, FittedRMPOD)
        factors = [fitted.to_basis, fitted.from_basis]
        require(fitted.from_basis.shape[1:] == (width,), _SHAPES)
    for factor in factors:
        require(factor.ndim == 2 and len(factor) == width, _SHAPES)
        width = factor.shape[1]
    return width
