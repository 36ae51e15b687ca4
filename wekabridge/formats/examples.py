"""The classic data sets that come with the package."""

import os
from importlib.resources import as_file, files

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.registry import read

_PACKAGE = "wekabridge.arff_data"
_ALIASES = {"weather": "weather.numeric"}


def example_names() -> list[str]:
    """The names of the bundled data sets.

    Examples
    --------
    >>> "iris" in wb.example_names()
    True
    """
    names = (file.name for file in files(_PACKAGE).iterdir())
    return sorted(name.removesuffix(".arff") for name in names if name.endswith(".arff"))


def example(name: str) -> Dataset:
    """A bundled data set.

    Parameters
    ----------
    name : str
        One of `example_names()`. "weather" is short for "weather.numeric".

    Returns
    -------
    Dataset
        Its class is the last attribute.

    Examples
    --------
    >>> wb.example("iris")
    <Dataset 'iris': 150 rows, 5 attributes>
    """
    names = example_names()
    stem = _ALIASES.get(name, name)
    if stem not in names:
        advice = did_you_mean(name, [*names, *_ALIASES]) or f" The examples are {', '.join(names)}."
        folder = "it is a folder, and " if os.path.isdir(name) else ""
        raise DataError(f"{folder}there is no example '{name}'.{advice}")
    with as_file(files(_PACKAGE) / f"{stem}.arff") as path:
        return read(path)
