"""Model files: our own .wbm, and Weka's .model."""

import json
from dataclasses import replace

from wekabridge.data.origin import Origin
from wekabridge.errors import DataError, OptionError
from wekabridge.formats.files import MOST_UNZIPPED_BYTES, File, blamed_on, is_open, path_of, read_bytes
from wekabridge.formats.outputs import replacing
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.files import archive, parts, wbm
from wekabridge.models.files.faults import Damaged, NeedsWeka, as_damage
from wekabridge.models.files.java import stream as java
from wekabridge.models.files.java.objects import written_by
from wekabridge.models.files.wbm import Saved
from wekabridge.models.files.weka import reading, writing
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.training import Model

__all__ = ["Saved", "load_model", "read_saved", "save_model", "write_saved"]


_ORIGIN_MARK = "wekabridge origin "


def save_model(model: Model, path: File, *, overwrite: bool = False) -> None:
    """Write a model in the format of the file's name: .wbm, .model or .model.gz."""
    write_saved(Saved(model), path, overwrite=overwrite)


def load_model(path: File, *, trust: bool = False) -> Model:
    """Open a model file of either format. Only with `trust` is Java ever asked to load it."""
    return read_saved(path, trust=trust).model


def write_saved(saved: Saved, file: File, *, overwrite: bool = False) -> None:
    """An open file gets a .wbm, unless its name says otherwise."""
    for_weka = path_of(file).name.lower().endswith((".model", ".model.gz"))
    if not for_weka and not is_open(file) and not path_of(file).name.lower().endswith(".wbm"):
        raise OptionError(f"{file}: a model file's name must end in .wbm, .model or .model.gz.")
    with replacing(file, overwrite=overwrite) as stream:
        if for_weka:
            content = _weka_content(saved.model) + _origin_after_header(saved.model.header.origin)
            if len(content) > MOST_UNZIPPED_BYTES:
                raise DataError("so large a .model file could not be opened. Save the model as .wbm.")
            stream.write(content)
        else:
            archive.write_archive(wbm.to_document(saved._replace(model=_native(saved.model))), stream)


def _origin_after_header(origin: Origin) -> bytes:
    """A Java string. Weka reads the model and its header, and does not look further."""
    if not (origin.missing or origin.decimal_comma):
        return b""
    text = (_ORIGIN_MARK + json.dumps(parts.origin_entry(origin))).encode()
    return b"\x7c" + len(text).to_bytes(8) + text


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


def read_saved(path: File, *, trust: bool = False) -> Saved:
    content = read_bytes(path)
    with blamed_on(str(path_of(path))), as_damage():
        if content.startswith(archive.MARK):
            return wbm.from_document(archive.read_archive(content))
        if content.startswith(java.MARK):
            model = _from_weka(stream := java.Stream(content), trust)
            for extra in written_by(stream)[2:3]:
                if isinstance(extra, str) and extra.startswith(_ORIGIN_MARK):
                    model.header.origin = parts.origin_from(json.loads(extra.removeprefix(_ORIGIN_MARK)))
            return Saved(model)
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
