"""Where two backends' answers part: in the printed model, the held-out rows or the figures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.javalike.numbers import double_text

TOLERANCE = 1e-9

_INDENT = re.compile(r"(?:\| {2,3})*")
_THRESHOLD = re.compile(r"(?<=[<=>] )-?\d\.\d+E-?\d+(?=:|$)")


@dataclass(frozen=True)
class NodeDifference:
    """The first line at which two printed models differ. A line that one of them lacks is None."""

    model: str  # which training rows it was fitted on
    tree: int | None  # of a forest, from 1
    path: tuple[str, ...]  # the tests that lead to the node
    native: str | None
    weka: str | None


@dataclass(frozen=True)
class RowDifference:
    row: int  # in the data that was tested, from 1
    gap: float
    native: tuple[float, ...]
    weka: tuple[float, ...]


@dataclass(frozen=True)
class FigureDifference:
    name: str
    native: float
    weka: float


def _respelled(line: str | None) -> str | None:
    """Before version 19, Java prints some very large or small doubles with other digits than the shortest."""
    return line and _THRESHOLD.sub(lambda number: double_text(float(number[0])), line)


def _depth_and_text(line: str) -> tuple[int, str]:
    indent = _INDENT.match(line)[0]  # type: ignore[index]
    return indent.count("|"), line[len(indent) :]


def first_node_difference(native: str, weka: str, model: str) -> NodeDifference | None:
    if native == weka:
        return None
    path: list[str] = []
    tree = 0
    for ours, theirs in zip_longest(native.split("\n"), weka.split("\n")):
        depth, text = _depth_and_text(ours or "")
        if ours != theirs and _respelled(ours) != _respelled(theirs):
            their_depth, their_text = _depth_and_text(theirs or "")
            shown = (text, their_text) if depth == their_depth and ours and theirs else (ours, theirs)
            in_forest = tree and not native.startswith("\nRandomTree")
            return NodeDifference(model, tree if in_forest else None, tuple(path[:depth]), *shown)
        tree += ours == "RandomTree"
        path[depth:] = [text]
    return None


def gaps(native: Floats, weka: Floats) -> Floats:
    """Absolute differences. Two NaNs agree, and a NaN is infinitely far from any number."""
    with np.errstate(invalid="ignore"):
        same = (native == weka) | (np.isnan(native) & np.isnan(weka))
        return np.where(same, 0.0, np.nan_to_num(np.abs(native - weka), nan=np.inf, posinf=np.inf))


def figure_differences(
    native: Mapping[str, float], weka: Mapping[str, float]
) -> tuple[FigureDifference, ...]:
    found = gaps(np.array(list(native.values())), np.array([weka[name] for name in native]))
    return tuple(
        FigureDifference(name, native[name], weka[name])
        for name, gap in zip(native, found, strict=True)
        if gap > TOLERANCE
    )
