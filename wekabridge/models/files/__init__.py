"""Model files: our own .wbm, and Weka's .model."""

import os
from pathlib import Path

from wekabridge.errors import DataError, OptionError
from wekabridge.formats.files import blamed_on, read_bytes, replacing
from wekabridge.models.files import archive, wbm
from wekabridge.models.files.faults import as_damage
from wekabridge.models.files.wbm import Saved
from wekabridge.models.training import Model

__all__ = ["Saved", "load_model", "read_saved", "save_model", "write_saved"]


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model in the format of the file's name: .wbm, .model or .model.gz."""
    write_saved(Saved(model), path)


def load_model(path: str | os.PathLike[str], *, trust: bool = False) -> Model:
    """Open a model file of either format. Only with `trust` may Java be asked to load it."""
    return read_saved(path, trust=trust).model


def write_saved(saved: Saved, path: str | os.PathLike[str]) -> None:
    if not str(path).lower().endswith(".wbm"):
        raise OptionError(f"{path}: a model file's name must end in .wbm, .model or .model.gz.")
    with replacing(Path(path)) as stream:
        archive.write_archive(wbm.to_document(saved), stream)


def read_saved(path: str | os.PathLike[str], *, trust: bool = False) -> Saved:
    content = read_bytes(Path(path))
    with blamed_on(str(path)), as_damage():
        if content.startswith(archive.MARK):
            return wbm.from_document(archive.read_archive(content))
        raise DataError("this is not a model file.")
