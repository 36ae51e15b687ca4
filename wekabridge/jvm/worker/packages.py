"""Weka's package manager, in a worker of its own whose Weka home is a scratch folder."""

from jpype import JClass, JException

from wekabridge.errors import WekaUnavailableError


def install(names: list[str]) -> None:
    # The layer above this one asks Weka's own site for mirrors, even when the user has named a repository.
    manager = JClass("weka.core.WekaPackageManager").getUnderlyingPackageManager()
    for name in names:
        try:
            manager.installPackageFromRepository(name, "Latest", JClass("java.lang.System").err)
        except JException as error:
            url = manager.getPackageRepositoryURL()
            raise WekaUnavailableError(
                f"Weka's package {name} could not be fetched from {url}: {error}\n"
                "If you have its jar, or that of Weka 3.6, name it in WEKABRIDGE_TREES_JAR."
            ) from None
