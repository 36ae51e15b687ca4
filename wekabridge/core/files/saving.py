"""Saving a model in the format that a name asks for, and opening a file of either."""

import json
from typing import Any, cast

from wekabridge.core import registry
from wekabridge.core.files import archive, wbm
from wekabridge.core.files.codec import origin_entry, origin_from
from wekabridge.core.files.outside_headers import GIVE_HEADER, check_against_own
from wekabridge.core.files.side_filters import with_side_filters
from wekabridge.core.files.trusting import weka_for_file
from wekabridge.core.files.wbm import Saved
from wekabridge.core.files.weka_file import NoHeader, WekaFile
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import FilterScheme, Learner
from wekabridge.damage import Damaged, NeedsWeka, as_damage
from wekabridge.data.dataset import Dataset
from wekabridge.data.origin import Origin
from wekabridge.errors import DataError, OptionError, WekaUnavailableError, warn
from wekabridge.formats.files import MOST_UNZIPPED_BYTES, File, blamed_on, is_open, path_of, read_bytes
from wekabridge.formats.outputs import replacing
from wekabridge.javalike.serialization import stream as java
from wekabridge.jvm.installations import Weka

_ORIGIN_MARK = "wekabridge origin "


def save_model(model: Model, path: File, *, overwrite: bool = False) -> None:
    """Write a model in the format of the file's name: .wbm, .model or .model.gz."""
    write_saved(Saved(model), path, overwrite=overwrite)


def load_model(
    path: File, *, trust: bool = False, header: Dataset | None = None, apply_filter: bool | None = None
) -> Model:
    """Open a model file of either format. Only with `trust` is Java ever asked to load it."""
    return read_saved(path, trust=trust, header=header, apply_filter=apply_filter).model


def _is_for_weka(file: File) -> bool:
    """An open file gets a .wbm, unless its name says otherwise."""
    name = path_of(file).name.lower()
    if not is_open(file) and not name.endswith((".wbm", ".model", ".model.gz")):
        raise OptionError(f"{file}: a model file's name must end in .wbm, .model or .model.gz.")
    return name.endswith((".model", ".model.gz"))


def _whole_in_weka(learner: Learner, data: Dataset) -> Any:
    whole = registry.IN_WEKA["learner"].scheme_type.like(learner.as_wekas_class(learner.inputs_of(data)))
    if whole.weka.version.startswith("3.6."):
        raise OptionError("only Weka 3.6 holds it, and today's Weka could not open that one's file")
    return whole


def savable_form(learner: Learner, data: Dataset, file: File, may_use_weka: bool) -> Learner:
    """The learner or, if only Weka can write the file, the same one whole in Weka.

    It refuses, before a long fit, a format that cannot hold the model.
    """
    readable = {entry.classname for entry in registry.ENTRIES}
    parts = (part for part in learner.walk() if isinstance(part, Learner | FilterScheme))
    foreign = next((part.classname for part in parts if part.classname not in readable), None)
    if learner.writes_weka_file if _is_for_weka(file) else not foreign:
        return learner
    try:
        if not may_use_weka:
            raise OptionError("--backend native rules that out")
        whole: Any = learner if learner.writes_weka_file else _whole_in_weka(learner, data)
    except OptionError as reason:
        other = f"No .wbm file holds {foreign}, but in Python pickle does" if foreign else "Write a .wbm file"
        raise OptionError(
            f"{file}: only Weka can write this model's .model file, and {reason}. {other}."
        ) from None
    if not _is_for_weka(file):
        raise OptionError(f"{file}: only real Weka can run {foreign}. Write a .model file.")
    warn(f"Only Weka can write {learner.label} as .model, so all of it runs in Weka {whole.weka.version}.")
    return cast(Learner, whole)


def write_saved(saved: Saved, file: File, *, overwrite: bool = False) -> None:
    for_weka = _is_for_weka(file)
    with replacing(file, overwrite=overwrite) as stream:
        if for_weka:
            content = saved.model.weka_file() + _origin_after_header(saved.model.header.origin)
            if len(content) > MOST_UNZIPPED_BYTES:
                raise DataError("so large a .model file could not be opened. Save the model as .wbm.")
            stream.write(content)
        else:
            archive.write_archive(wbm.to_document(saved._replace(model=_native(saved.model))), stream)


def _origin_after_header(origin: Origin) -> bytes:
    """A Java string. Weka reads the model and its header, and does not look further."""
    if not (origin.missing or origin.decimal_comma):
        return b""
    text = (_ORIGIN_MARK + json.dumps(origin_entry(origin))).encode()
    return b"\x7c" + len(text).to_bytes(8) + text


def _native(model: Model) -> Model:
    try:
        return model.native()
    except NeedsWeka as part:
        other = "as a .model file" if getattr(model.scheme, "writes_weka_file", False) else "with pickle"
        raise OptionError(
            f"a .wbm file cannot hold this model, as only real Weka can run {part}. Save it {other}."
        ) from None


def read_saved(
    path: File,
    *,
    trust: bool = False,
    header: Dataset | None = None,
    apply_filter: bool | None = None,
    only_natively: bool = False,
) -> Saved:
    """`only_natively` is for work that a model in real Weka cannot do, so that trust is not advised."""
    content = read_bytes(path)
    with blamed_on(str(path_of(path))), as_damage():
        if content.startswith(archive.MARK):
            saved = wbm.from_document(archive.read_archive(content))
            if header is not None:
                check_against_own(header, saved.model.header)
            return saved
        if content.startswith(java.MARK):
            file = WekaFile(java.Stream(content), header)
            model = with_side_filters(_from_weka(file, trust, only_natively), file, apply_filter)
            warn(*file.contents.notes, *dict.fromkeys(file.notes), source=path_of(path))
            return Saved(model)
        if archive.MARK.startswith(content) or java.MARK.startswith(content):
            raise Damaged("it ends too soon")
        if content.lstrip().startswith(b"<"):
            advice = "If it is one of Weka's XML models, save it again under a name that ends in .model."
        else:
            advice = "If it is the data, check the order of the arguments."
        raise DataError(
            f"this is not a model file: neither wekabridge's .wbm nor Weka's binary .model. {advice}"
        )


def model_in_weka(content: bytes, header: Dataset) -> Model:
    """The classifier of a .model file's unzipped content, as Weka loads it through the allow-list."""
    with as_damage():
        file = WekaFile(java.Stream(content))
        return _loaded_by(weka_for_file(file), file, header.header())


def _loaded_by(weka: Weka, file: WekaFile, header: Dataset) -> Model:
    return cast(Model, registry.IN_WEKA["learner"].scheme_type.trusted_model(file, weka, header))


def _trusted(file: WekaFile, part: NeedsWeka, trust: bool) -> Model:
    """Trust is asked for only once nothing else stands in the way."""
    try:
        weka = weka_for_file(file)
    except (DataError, WekaUnavailableError) as obstacle:
        kind = type(obstacle) if trust else DataError
        raise kind(
            f"it holds {part}, which has no native reader, and Weka cannot load it: {obstacle}"
        ) from None
    if trust:
        return _loaded_by(weka, file, file.header_for_weka())
    try:
        file.header_for_weka()
        also = ""
    except NoHeader:
        also = f" It has no header, so also give {GIVE_HEADER}."
    raise DataError(
        f"it holds {part}, which only real Weka can run. Loading a model into Java can run code from "
        f"the file, so if you trust its source, pass trust=True (on the command line, --trust).{also}"
    ) from None


def _from_weka(file: WekaFile, trust: bool, only_natively: bool) -> Model:
    try:
        model = file.model()
    except NeedsWeka as part:
        if only_natively:
            raise DataError(
                f"it holds {part}, which only real Weka can run, so there is no native reading of it to "
                "compare or export."
            ) from None
        file.notes.clear()
        model = _trusted(file, part, trust)
    for extra in file.objects[2:3]:
        if isinstance(extra, str) and extra.startswith(_ORIGIN_MARK):
            origin = origin_from(json.loads(extra.removeprefix(_ORIGIN_MARK)))
            model.header.origin = origin._replace(ignored=model.header.origin.ignored)
    return model
