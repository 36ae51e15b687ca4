"""Bringing LibSVM files to one width. Each shows no attribute after the last that is not all zeros."""

from collections.abc import Sequence
from typing import Any

from wekabridge.data.dataset import Dataset


def _as_wide_as(data: Dataset, header: Dataset) -> Dataset:
    """The data with zeros for the header's further attributes. Both have the class last."""
    from scipy.sparse import csr_array, hstack

    *own, target = data.attributes
    added = header.attributes[len(own) : -1]
    if not added or header.attributes[: len(own)] != tuple(own):
        return data
    cells = csr_array(data.cells)
    cells = csr_array(hstack([cells[:, :-1], csr_array((len(data), len(added))), cells[:, -1:]], "csr"))
    return data.replace(attributes=[*own, *added, target], cells=cells, class_index=-1)


def widen_tables(tables: Sequence[Any], open_ended: Sequence[bool], like: Dataset | None) -> list[Any]:
    """The tables, of which the open-ended ones gain zeros up to the width of `like`, or of the widest."""
    pairs = list(zip(tables, open_ended, strict=True))
    if like is None:
        like = max((t for t, is_open in pairs if is_open), key=lambda t: len(t.attributes), default=None)
    return [_as_wide_as(table, like) if is_open and like is not None else table for table, is_open in pairs]
