"""The one value on which Weka's random trees and its filters' labels depend on the version of Java."""

import re
from dataclasses import replace

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.evaluation.protocols import Plan

_VALUE = 5e-7

CAUSE = (
    "To six decimals, Java 17 prints the value 5e-7 as 0.000001, while Java 25 and wekabridge print 0. "
    "A random tree is seeded from the text of a row, so with that value Weka's own tree depends on its Java."
)
LABEL_CAUSE = (
    "Java 17 rounds 5e-7 up to 0.000001, and so at other precisions, while Java 25 and wekabridge round "
    "it to 0. So a label that Weka makes of such a value or cut depends on its Java."
)
_ONE_UNIT = re.compile(r"(?<![\d.])0\.0*1(?!\d)")


def explains_labels(difference: str) -> bool:
    """Whether a filter's two sides part only where one has 0, and the other a number such as 0.001."""
    ours, _, theirs = _ONE_UNIT.sub("0", difference).partition(", where Weka's is ")
    return "{" in ours and ours.endswith(theirs)


def holds_the_value(data: Dataset) -> bool:
    cells = data.cells
    return bool((np.abs(cells if isinstance(cells, np.ndarray) else cells.data) == _VALUE).any())


def with_the_next_double(protocol: Plan) -> Plan:
    """The same folds with the double above that value, which every Java prints alike."""
    cells = protocol.data.matrix
    cells = np.where(np.abs(cells) == _VALUE, np.copysign(np.nextafter(_VALUE, 1), cells), cells)
    return replace(protocol, data=protocol.data.replace(cells=cells))


def with_larger_numbers(protocol: Plan) -> Plan:
    """The same folds with every number a few doubles farther from 0, which moves a cut off that value too."""
    is_number = [attribute.type == "numeric" for attribute in protocol.data.attributes]
    cells = protocol.data.matrix * np.where(is_number, 1 + 2.0**-40, 1.0)
    return replace(protocol, data=protocol.data.replace(cells=cells))


REMEDIES = {CAUSE: with_the_next_double, LABEL_CAUSE: with_larger_numbers}
