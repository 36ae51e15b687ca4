"""Model files: our own .wbm, and Weka's .model."""

import os
from dataclasses import replace
from pathlib import Path

from wekabridge.errors import DataError, OptionError
from wekabridge.formats.files import blamed_on, read_bytes, replacing
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.files import archive, wbm
from wekabridge.models.files.faults import Damaged, NeedsWeka, as_damage
from wekabridge.models.files.java import stream as java
from wekabridge.models.files.wbm import Saved
from wekabridge.models.files.weka import reading, writing
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.training import Model

__all__ = ["Saved", "load_model", "read_saved", "save_model", "write_saved"]


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model in the format of the file's name: .wbm, .model or .model.gz."""
    write_saved(Saved(model), path)


def load_model(path: str | os.PathLike[str], *, trust: bool = False) -> Model:
    """Open a model file of either format. Only with `trust` is Java ever asked to load it."""
    return read_saved(path, trust=trust).model


def write_saved(saved: Saved, path: str | os.PathLike[str]) -> None:
    name = os.fspath(path).lower()
    if not name.endswith((".wbm", ".model", ".model.gz")):
        raise OptionError(f"{path}: a model file's name must end in .wbm, .model or .model.gz.")
    with replacing(Path(path)) as stream:
        if name.endswith(".wbm"):
            archive.write_archive(wbm.to_document(saved._replace(model=_native(saved.model))), stream)
        else:
            stream.write(_weka_content(saved.model))


def _native(model: Model) -> Model:
    if isinstance(model, FilteredModel):
        return replace(model, model=_native(model.model))
    if not isinstance(model, WekaModel):
        return model
    try:
        return reading.native_model(java.Stream(model.file_content()))
    except NeedsWeka as part:
        raise OptionError(
            f"a .wbm file cannot hold this model, as only real Weka can run {part}. Save it as a .model file "
            "or, if it is behind one of wekabridge's filters, with pickle."
        ) from None


def _weka_content(model: Model) -> bytes:
    if isinstance(model, WekaModel):
        return model.file_content()
    if isinstance(model, writing.WRITABLE):
        return writing.file_content(model)
    if isinstance(model, FilteredModel):
        raise OptionError("a model behind a filter cannot be written as a .model file. Save it as .wbm.")
    raise OptionError(
        f"a native {model.options.learner} cannot be written as a .model file; J48, REPTree, RandomTree and "
        "RandomForest can. Save it as .wbm, or train it on the weka backend."
    )


def read_saved(path: str | os.PathLike[str], *, trust: bool = False) -> Saved:
    content = read_bytes(Path(path))
    with blamed_on(os.fspath(path)), as_damage():
        if content.startswith(archive.MARK):
            return wbm.from_document(archive.read_archive(content))
        if content.startswith(java.MARK):
            return Saved(_from_weka(java.Stream(content), trust))
        if archive.MARK.startswith(content) or java.MARK.startswith(content):
            raise Damaged("it ends too soon")
        raise DataError(
            "this is not a model file: neither wekabridge's .wbm nor Weka's binary .model. "
            "If it is one of Weka's XML models, save it again under a name that ends in .model."
        )


def _from_weka(stream: java.Stream, trust: bool) -> Model:
    try:
        return reading.native_model(stream)
    except NeedsWeka as part:
        if trust:
            return reading.trusted_model(stream)
        raise DataError(
            f"it holds {part}, which only real Weka can run. Loading a model into Java can run code from the "
            "file, so if you trust its source, pass trust=True (on the command line, --trust)."
        ) from None
