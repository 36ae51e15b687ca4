"""Weka's package manager, in a worker of its own whose Weka home is a scratch folder."""

from jpype import JClass

from wekabridge.errors import WekaUnavailableError
from wekabridge.jvm.worker.java import message


def install(names: list[str]) -> None:
    system = JClass("java.lang.System")
    system.clearProperty("weka.packageManager.offline")  # read once, when the class below is loaded
    manager = JClass("weka.core.WekaPackageManager")
    if error := manager.refreshCache(system.err):
        raise WekaUnavailableError(f"Weka's package index could not be fetched: {message(error)}")
    for name in names:
        package = manager.getLatestCompatibleVersion(name)
        if package is None:
            raise WekaUnavailableError(f"Weka's package index has no {name} for this version of Weka")
        manager.installPackageFromRepository(
            name, str(package.getPackageMetaDataElement("Version")), system.err
        )
