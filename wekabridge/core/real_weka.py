"""What a classifier and a filter have in common when real Weka runs them."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from wekabridge.core.fitting import FittingScheme
from wekabridge.core.options import Kind, Role
from wekabridge.core.parsing import find_entry, native_names, read_scheme
from wekabridge.core.scheme import Scheme
from wekabridge.core.words import words_of
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.from_frames import strings
from wekabridge.data.matching import dataset_column
from wekabridge.errors import OptionError, warn
from wekabridge.jvm.installations import Weka
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import resolve_classname, weka_for

# These look only at string attributes, and pass over nominal ones without a word.
_READS_STRINGS = re.compile(r"\b(?:\w*StringToWord\w+|StringKernel|NaiveBayesMultinomialText|SGDText)\b")


class SchemeInWeka(FittingScheme):
    """Any of Weka's classes, with options that Weka reads. A native `twin` checks the data for it."""

    kind: ClassVar[Kind]
    java_base: ClassVar[str]

    classname: str
    words: tuple[str, ...]
    twin: Any = None

    backend = "weka"

    @classmethod
    def like(cls, twin: Scheme) -> Self:
        return cls(classname=twin.classname, words=tuple(twin.flags), twin=twin)

    @classmethod
    def as_typed(cls, text: str) -> Self:
        """From an option string, whose class may be a short name."""
        name, *flags = words_of(text, "scheme" if cls.kind == "learner" else cls.kind, native_names(cls.kind))
        return cls(classname=resolve_classname(name, cls.kind), words=tuple(flags))

    @classmethod
    def in_full(cls, text: str) -> Self:
        """From an option string with the class's full name, which needs no Weka to be read."""
        classname, *flags = words_of(text, cls.kind, ())
        return cls(classname=classname, words=tuple(flags))

    @property
    def flags(self) -> list[str]:
        return list(self.words)

    @property
    def label(self) -> str:
        return str(self.twin.label) if self.twin else re.sub(r"\bweka(\.[a-z]\w*)+\.", "", self.option_string)

    @cached_property
    def native(self) -> Any:
        if self.twin is None and find_entry(self.classname, self.kind):
            with suppress(OptionError):
                return read_scheme(self.option_string, self.kind)
        return self.twin

    @property
    def weka(self) -> Weka:
        return weka_for(self.classname, self.words)

    def _options_with_seed(self, seed: int) -> Any:
        return worker_for(self.weka).call(
            ".models:reseed_options", self.classname, self.flags, self.java_base, seed
        )

    def has_role(self, role: Role) -> bool:
        return bool(
            self.native.has_role(role) if self.native else role == "seed" and self._options_with_seed(1)
        )

    def with_role(self, role: Role, value: Any) -> Self:
        if not self.has_role(role):
            return self
        return (
            self.like(self.native.with_role(role, value))
            if self.native
            else replace(self, words=self._options_with_seed(value))
        )

    def check(self, data: Dataset) -> None:
        if self.twin:
            self.twin.check(data)

    def retype_columns(self, data: Dataset) -> Dataset:
        """For a scheme that learns from text, the plain text that was made nominal is strings again."""
        reader = _READS_STRINGS.search(self.option_string)
        if not reader:
            return data
        attributes, pools, cells = list(data.attributes), dict(data.pools), None
        for at, attribute in enumerate(data.attributes):
            if (
                attribute.name in data.origin.plain_text
                and attribute.type == "nominal"
                and at != data.class_index
            ):
                cells = data.to_numpy() if cells is None else cells
                attributes[at], cells[:, at], pool, _ = strings(dataset_column(data, at))
                pools[at] = pool or [""]
        if not any(attribute.type == "string" for attribute in attributes):
            warn(
                f"{reader[0]} learns from string attributes, and the data declares none. "
                "Give --string with those of text."
            )
        return data if cells is None else data.replace(attributes=attributes, cells=cells, pools=pools)
