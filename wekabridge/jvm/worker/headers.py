"""Weka's own test of whether two data sets fit as training and test data."""

from wekabridge.data.dataset import Dataset
from wekabridge.jvm.worker.tables import to_instances


def difference(train: Dataset, test: Dataset) -> str | None:
    message: str | None = to_instances(train).equalHeadersMsg(to_instances(test))
    return message
