import os

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def ask(question, *arguments):
    return worker_for(main_weka()).call(f"tests.support.in_weka.experiments:{question}", *arguments)


def untimed(result):
    """Everything in an experiment that must not depend on how it was run."""
    return [
        (cell.dataset, cell.scheme, cell.error, {name: x.tobytes() for name, x in _plain(cell).items()})
        for cell in result.cells
    ]


def _plain(cell):
    return {
        name: np.where(np.isnan(values), np.nan, values)  # NaN has a sign, which JSON does not keep
        for name, values in cell.figures.items()
        if not name.endswith("_seconds")
    }


class Deadly(Dataset):
    """Ends the process that makes its folds, as the system does to one that takes too much memory."""

    def take(self, rows):
        os._exit(9)
