"""Training in a Weka that is chosen by its version."""

import uuid
from collections.abc import Sequence

from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaUnavailableError
from wekabridge.jvm.classifier import WekaModel
from wekabridge.jvm.installations import Weka, previous_weka, wekas
from wekabridge.jvm.process import worker_for


def weka_of_version(version: str, classname: str) -> Weka:
    found = [weka for weka in (*wekas(), previous_weka()) if weka and weka.holds(classname)]
    for weka in found:
        if weka.version == version:
            return weka
    versions = ", ".join(dict.fromkeys(weka.version for weka in found)) or "none"
    raise WekaUnavailableError(
        f"Weka {version} with {classname} was not found; this machine has {versions}. "
        "Name its jar in WEKABRIDGE_TREES_JAR."
    )


def train_in_version(version: str, classname: str, options: Sequence[str], data: Dataset) -> WekaModel:
    """The model is lost if its worker ends."""
    worker, key = worker_for(weka_of_version(version, classname)), uuid.uuid4().hex
    reported, seconds, _ = worker.call(".models:train", key, classname, list(options), data, False)
    model = WekaModel(classname, reported, version, data.header(), seconds, None)
    model._settle(worker, key)
    return model
