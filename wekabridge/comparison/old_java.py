"""The one value on which Weka's random trees depend on the version of Java."""

from dataclasses import replace

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.evaluation.protocols import Plan

_VALUE = 5e-7

CAUSE = (
    "To six decimals, Java 17 prints the value 5e-7 as 0.000001, while Java 25 and wekabridge print 0. "
    "A random tree is seeded from the text of a row, so with that value Weka's own tree depends on its Java."
)


def holds_the_value(data: Dataset) -> bool:
    cells = data.cells
    return bool((np.abs(cells if isinstance(cells, np.ndarray) else cells.data) == _VALUE).any())


def with_the_next_double(protocol: Plan) -> Plan:
    """The same folds with the double above that value, which every Java prints alike."""
    cells = protocol.data.matrix
    cells = np.where(np.abs(cells) == _VALUE, np.copysign(np.nextafter(_VALUE, 1), cells), cells)
    return replace(protocol, data=protocol.data.replace(cells=cells))
