"""Choosing a Weka by its version."""

from wekabridge.errors import WekaUnavailableError
from wekabridge.jvm.installations import Weka, previous_weka, wekas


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
