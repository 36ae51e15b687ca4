"""Compiled kernels in the user's cache folder: a file for each kernel, list of types and processor.

A folder's name is a digest of all the source that its kernels hold. No file is ever changed in place, so
processes can share the cache, and one that only reads it writes nothing.
"""

import hashlib
import os
import pickle
import re
import sys
import uuid
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from wekabridge.cache import cache_folder
from wekabridge.compiled.processors import Target, usable_targets

_ROOT = str(Path(__file__).parents[2])
_IMPORT = re.compile(rb"\nfrom (wekabridge[\w.]*) import (\([^)]*|.*)")

failures_to_save: list[OSError] = []  # with nowhere to write, each process compiles for itself


def kernel_folder() -> Path:
    return Path(numba.config.CACHE_DIR or cache_folder() / "compiled")


@cache
def _read(source: str) -> tuple[bytes, list[str]]:
    """A digest of a module, and the modules of this package that it imports as it loads.

    Paths are plain text here, as `pathlib` would take 3% of a small command's time.
    """
    with open(source, "rb") as file:
        text = file.read()
    imported = []
    for module, names in _IMPORT.findall(b"\n" + text):
        path = os.path.join(_ROOT, *module.decode().split("."))
        if os.path.isdir(path):
            inside = ["__init__", *re.findall(r"\w+", names.decode())]
            imported += [os.path.join(path, f"{name}.py") for name in inside]
        else:
            imported.append(f"{path}.py")
    return hashlib.sha256(text).digest(), list(filter(os.path.exists, imported))


@cache
def _stamp(source: str) -> str:
    """A digest of all the source that a kernel in a module may be built from: all that the module imports."""
    reached, pending = {source}, [source]
    while pending:
        new = set(_read(pending.pop())[1]) - reached
        reached |= new
        pending += new
    tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(str(tools).encode())
    digest.update(b"".join(sorted(_read(path)[0] for path in reached)))
    return digest.hexdigest()[:16]


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


class KernelCache:
    """What a dispatcher asks for a kernel's code before it compiles, and hands the code to afterwards."""

    def __init__(self, function: Any) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__qualname__} is a closure, whose values the cache cannot tell apart")
        self._name = function.__name__
        self._full_name = f"{function.__module__}.{function.__qualname__}"
        self._folder = kernel_folder() / _stamp(function.__code__.co_filename)

    @property
    def cache_path(self) -> str:
        return str(self._folder)

    def _file(self, types: Any, target: Target) -> Path:
        key = hashlib.sha256(str([self._full_name, *map(str, types), *target]).encode())
        return self._folder / f"{self._name}-{key.hexdigest()[:24]}.kernel"

    def load_overload(self, types: Any, context: Any) -> Any:
        """None if it is absent. A file that is cut short or zeroed counts as absent."""
        for target in usable_targets(context.codegen().magic_tuple()):
            with suppress(OSError):
                stored = self._file(types, target).read_bytes()
                content, checksum = stored[:-4], stored[-4:]
                if content and _checksum(content) == checksum:
                    stored_types, compiled = pickle.loads(content)
                    if stored_types == types:  # two types can have one name
                        return CompileResult._rebuild(context, *compiled)
        return None

    def save_overload(self, types: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._full_name} holds an address, such as that of a large global array")
        content = dumps((types, compiled._reduce()))
        file = self._file(types, compiled.codegen.magic_tuple())
        temporary = file.with_suffix(f".{uuid.uuid4().hex}")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(content + _checksum(content))
            temporary.replace(file)
        except OSError as error:
            failures_to_save.append(error)
            with suppress(OSError):
                temporary.unlink()
