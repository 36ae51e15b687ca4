"""Finding the studies' data sets, most of which are not shipped."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError, did_you_mean
from wekabridge.formats.examples import example, example_names
from wekabridge.formats.files import FileError, MissingFileError
from wekabridge.formats.registry import read

WHERE_TO_GET = (
    "The files are in Weka's datasets-UCI collection (datasets-UCI.jar, a zip file, listed at "
    "https://waikato.github.io/weka-wiki/datasets/). Unpack it, and give --data the folder of ARFF files."
)

# Several versions of these sets are about, and the folds depend on the order of the rows and the labels.
CHECKSUMS = {
    "anneal.ORIG": 0x13B9EA94,
    "balance-scale": 0x5283ECE4,
    "breast-cancer": 0x1A55B0EA,
    "breast-w": 0xCAAC8F74,
    "colic": 0x26A93E1F,
    "credit-a": 0x6C9AEFBE,
    "credit-g": 0xEE7EA649,
    "diabetes": 0x5538A715,
    "glass": 0x96FAD317,
    "heart-c": 0xE931B24C,
    "heart-h": 0xFFA6D553,
    "heart-statlog": 0xCB11ADE0,
    "hepatitis": 0xD62AAC94,
    "ionosphere": 0xAE137224,
    "iris": 0xBDF347BE,
    "labor": 0x5523486A,
    "lymph": 0xC3B885A2,
    "mushroom": 0x596D8485,
    "primary-tumor": 0xB062FFE7,
    "sonar": 0x5CB946B7,
    "vehicle": 0xB8586F0F,
    "vowel": 0xA57A3E1E,
    "waveform-5000": 0x841814DB,
    "zoo": 0x1056BF85,
}


@dataclass(frozen=True)
class Sets:
    """A study's data sets. `altered` names those whose cells are not the ones behind its figures."""

    found: dict[str, Dataset]
    missing: tuple[str, ...]
    altered: tuple[str, ...]

    def remarks(self) -> tuple[str, ...]:
        remarks = []
        if self.missing:
            remarks.append(f"Not run, for lack of the data: {', '.join(self.missing)}. {WHERE_TO_GET}")
        for name in self.altered:
            remarks.append(f"This {name} is not the study's: its rows, their values or their order differ.")
        return tuple(remarks)


def find_sets(names: Sequence[str], folder: str | PathLike[str] | None, only: Sequence[str] = ()) -> Sets:
    """The sets from `folder`, or without one the bundled examples. Those in `only` must be there."""
    chosen = {_find_set_name(text, names) for text in only}
    wanted = [name for name in names if not chosen or name in chosen]
    if folder is None:
        found = {name: example(name) for name in wanted if name in example_names()}
    else:
        files = _arff_files(Path(folder))
        found = {name: read(files[name.lower()]) for name in wanted if name.lower() in files}
    missing = tuple(name for name in wanted if name not in found)
    if missing and (chosen or not found):
        place = "the bundled examples lack" if folder is None else f"{folder} lacks"
        raise MissingFileError(f"{place} {', '.join(f'{name}.arff' for name in missing)}. {WHERE_TO_GET}")
    return Sets(found, missing, tuple(name for name in found if _checksum(found[name]) != CHECKSUMS[name]))


def _stem(file_name: str) -> str:
    return file_name.lower().removesuffix(".gz").removesuffix(".arff")


def _find_set_name(text: str, names: Sequence[str]) -> str:
    for name in names:
        if name.lower() == _stem(text):
            return name
    advice = did_you_mean(text, names) or f" It has {', '.join(names)}."
    raise OptionError(
        f"the study has no data set '{text}'.{advice} For other data, use: wekabridge experiment"
    )


def _arff_files(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir(), reverse=True)  # so that iris.arff wins over iris.arff.gz
    except OSError as error:
        raise FileError(f"{folder}: cannot list the folder: {error.strerror}. {WHERE_TO_GET}") from None
    return {_stem(path.name): path for path in paths if path.name.lower().endswith((".arff", ".arff.gz"))}


def _checksum(data: Dataset) -> int:
    return zlib.crc32(np.nan_to_num(data.matrix, nan=-1).astype("<f8").tobytes())
