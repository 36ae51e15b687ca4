"""The Wekas on this machine, found by looking at files: nothing here starts Java."""

import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from wekabridge.cache import cache_folder
from wekabridge.errors import WekaUnavailableError

WRAPPER = "python-weka-wrapper3"
SYSTEM_JARS = Path("/usr/share/java")

_VERSION_FILE = "weka/core/version.txt"


@dataclass(frozen=True)
class Weka:
    """A class path that begins with a whole Weka. `source` tells the user where it came from."""

    jars: tuple[Path, ...]
    source: str

    @property
    def version(self) -> str:
        return _version(self.jars[0])

    @property
    def classes(self) -> frozenset[str]:
        return frozenset[str]().union(*map(_classes, self.jars))

    def holds(self, classname: str) -> bool:
        return any(classname in _classes(jar) for jar in self.jars)


def main_weka() -> Weka:
    """The Weka that answers unless a scheme needs another."""
    if jar := _named_jar("WEKABRIDGE_WEKA_JAR"):
        if not _is_whole_weka(jar):
            raise WekaUnavailableError(f"WEKABRIDGE_WEKA_JAR names {jar}, which is not a Weka jar")
        return Weka((jar, *_wrapper_libraries()), f"{jar} (WEKABRIDGE_WEKA_JAR)")
    for jar in _wrapper_jars():
        if jar.name == "weka.jar":
            return Weka((jar, *_wrapper_libraries()), f"{jar} ({WRAPPER})")
    raise WekaUnavailableError(f"Weka's jar was not found. Run: pip install {WRAPPER}==0.3.3")


def previous_weka() -> Weka | None:
    """Weka 3.9.6, if `wekabridge setup` has fetched it."""
    jar = previous_folder() / "weka.jar"
    return Weka((jar, *_wrapper_libraries()), f"{jar} (wekabridge setup)") if jar.is_file() else None


def weka_holding(classname: str) -> Weka | None:
    return next((weka for weka in wekas() if weka.holds(classname)), None)


def wekas() -> Iterator[Weka]:
    """Every place that may hold a scheme, in order of preference."""
    main = main_weka()
    yield main
    yield from _with_packages(main, _users_weka_home() / "packages")
    if jar := _named_jar("WEKABRIDGE_TREES_JAR"):
        source = f"{jar} (WEKABRIDGE_TREES_JAR)"
        yield _old_weka(jar, source) if _is_whole_weka(jar) else Weka((*main.jars, jar), source)
    for folder in (SYSTEM_JARS, debian_folder()):
        jar = folder / "weka.jar"
        if jar.is_file():
            yield _old_weka(jar, f"{jar} (Debian's weka package)")
    yield from _with_packages(main, fetched_packages_folder())


def _users_weka_home() -> Path:
    return Path(os.environ.get("WEKA_HOME") or Path.home() / "wekafiles").absolute()


def fetched_packages_folder() -> Path:
    return cache_folder() / "weka-packages"


def debian_folder() -> Path:
    return cache_folder() / "weka-debian"


def previous_folder() -> Path:
    return cache_folder() / "weka-3.9.6"


def _with_packages(main: Weka, packages: Path) -> Iterator[Weka]:
    if jars := sorted([*packages.glob("*/*.jar"), *packages.glob("*/lib/*.jar")]):
        yield Weka((*main.jars, *jars), f"{packages} (Weka packages)")


def _old_weka(jar: Path, source: str) -> Weka:
    # Debian builds Weka without the parser library that its expression filters use.
    return Weka((jar, *jar.parent.glob("cup.jar")), source)


def _named_jar(variable: str) -> Path | None:
    if not (name := os.environ.get(variable)):
        return None
    jar = Path(name).absolute()
    if not jar.is_file():
        raise WekaUnavailableError(f"{variable} names {jar}, which is not a file")
    return jar


def _wrapper_jars() -> list[Path]:
    # Importing the wrapper would install a log handler, so only its folder is looked up.
    spec = find_spec("weka")
    folders = (spec and spec.submodule_search_locations) or []
    return sorted(jar for folder in folders for jar in Path(folder, "lib").glob("*.jar"))


def _wrapper_libraries() -> list[Path]:
    """The linear algebra that Weka needs beside it."""
    return [jar for jar in _wrapper_jars() if "weka" not in jar.name]


def _is_whole_weka(jar: Path) -> bool:
    return "weka.core.Instances" in _classes(jar)


def _open(jar: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(jar)
    except (OSError, zipfile.BadZipFile) as error:
        raise WekaUnavailableError(f"{jar} cannot be read as a jar: {error}") from None


@cache
def _version(jar: Path) -> str:
    with _open(jar) as archive:
        return archive.read(_VERSION_FILE).decode().strip().replace("-", ".")


@cache
def _classes(jar: Path) -> frozenset[str]:
    with _open(jar) as archive:
        names = [name for name in archive.namelist() if name.endswith(".class") and "$" not in name]
    return frozenset(name.removesuffix(".class").replace("/", ".") for name in names)
