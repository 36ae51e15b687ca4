"""The two backends."""

from typing import Literal

from wekabridge.errors import OptionError

Backend = Literal["native", "weka"]


def check_backend(backend: str) -> None:
    if backend not in ("native", "weka"):
        raise OptionError(f"backend must be 'native' or 'weka', not {backend!r}")
