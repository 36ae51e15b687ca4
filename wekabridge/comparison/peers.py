"""What other readers of ARFF make of a file, held against what we read."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, WekaError, WekaUnavailableError
from wekabridge.formats import arff
from wekabridge.formats.check.problems import Checked
from wekabridge.formats.files import read_bytes
from wekabridge.formats.inference.export import dense_parts
from wekabridge.jvm.tables import read_with_weka

_WEKA_SECONDS = 60  # and one more for each megabyte


@dataclass(frozen=True)
class PeerResult:
    """What a peer made of a file. "reads" means that it takes one that we refuse, so nothing is compared."""

    peer: str
    outcome: Literal["same", "differs", "reads", "refuses", "not-asked"]
    detail: str = ""


class _Contents(NamedTuple):
    header: list[tuple[str, tuple[str, ...]]]  # each attribute's name and labels
    rows: Iterable[list[Any]]
    weights: list[float]


def ask_peers(checked: Checked, encoding: str | None) -> list[PeerResult]:
    path = Path(checked.source)
    ours = None if checked.has("error") else arff.read(read_bytes(path), checked.source, encoding)
    return [_ask_weka(path, checked, ours), _ask_liac(path, encoding, ours)]


def _ask_weka(path: Path, checked: Checked, ours: Dataset | None) -> PeerResult:
    if not checked.reaches_data:
        return PeerResult("Weka", "not-asked", "it may never return from a file whose header does not end.")
    try:
        data = read_with_weka(path, seconds=_WEKA_SECONDS + path.stat().st_size / 1e6)
    except WekaUnavailableError as error:
        return PeerResult("Weka", "not-asked", str(error))
    except WekaError as error:
        return PeerResult("Weka", "refuses", str(error).removeprefix(f"{path.absolute()}: "))
    try:
        return _judge_peer("Weka", _contents_of(data), ours)
    except DataError:
        return PeerResult("Weka", "differs", "it has no value for a string or bag that a sparse row omits.")


def _ask_liac(path: Path, encoding: str | None, ours: Dataset | None) -> PeerResult:
    try:
        from arff import ArffDecoder
    except ImportError:
        return PeerResult("liac-arff", "not-asked", "it is not installed. Run: pip install liac-arff")
    opened: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opened(path, "rt", encoding=encoding or "utf-8") as stream:
            loaded = ArffDecoder().decode(stream)
    except Exception as error:  # it raises more than its own kinds
        return PeerResult("liac-arff", "refuses", _message(error))
    header = [(name, tuple(kind) if isinstance(kind, list) else ()) for name, kind in loaded["attributes"]]
    rows = ([None if cell != cell else cell for cell in row] for row in loaded["data"])
    return _judge_peer("liac-arff", _Contents(header, rows, [1.0] * len(loaded["data"])), ours)


def _message(error: Exception) -> str:
    try:
        return str(error)[:300]
    except (TypeError, ValueError):  # liac-arff cannot print a message that quotes a %
        return type(error).__name__


def _contents_of(data: Dataset) -> _Contents:
    rows = (row for part in dense_parts(data, 100_000) for row in part.rows())
    return _Contents([(a.name, a.values) for a in data.attributes], rows, data.weights.tolist())


def _judge_peer(peer: str, theirs: _Contents, ours: Dataset | None) -> PeerResult:
    if ours is None:
        return PeerResult(peer, "reads", f"rows: {len(theirs.weights)}, attributes: {len(theirs.header)}.")
    if first := next(_differences(theirs, _contents_of(ours)), None):
        what, their_value, our_value = first
        return PeerResult(peer, "differs", f"{what} is {their_value!r:.80}, where we read {our_value!r:.80}.")
    return PeerResult(peer, "same")


def _differences(theirs: _Contents, ours: _Contents) -> Iterator[tuple[str, Any, Any]]:
    def unequal(a: list[Any], b: list[Any]) -> Iterator[tuple[int, Any, Any]]:
        return ((i, *pair) for i, pair in enumerate(zip(a, b, strict=True)) if pair[0] != pair[1])

    if len(theirs.header) != len(ours.header):
        yield "the number of attributes", len(theirs.header), len(ours.header)
    if len(theirs.weights) != len(ours.weights):
        yield "the number of rows", len(theirs.weights), len(ours.weights)
    for column, (name, labels), (our_name, our_labels) in unequal(theirs.header, ours.header):
        if name != our_name:
            yield f"the name of attribute {column + 1}", name, our_name
        yield f"the list of labels of {name}", list(labels), list(our_labels)
    for number, (row, our_row) in enumerate(zip(theirs.rows, ours.rows, strict=True), 1):
        if row != our_row:
            yield from ((f"{ours.header[i][0]} in row {number}", a, b) for i, a, b in unequal(row, our_row))
    yield from ((f"the weight of row {i + 1}", a, b) for i, a, b in unequal(theirs.weights, ours.weights))
