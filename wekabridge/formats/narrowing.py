"""Cutting a data set down to what a format can hold, with a note of each thing that is lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.data.attribute import Attribute, distinct_cells
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.formats.arff.tokens import excerpt
from wekabridge.phrases import list_with_count

Fit = Callable[[str], str]  # the nearest text that a format can hold


class Narrowing:
    """`data` after the steps so far, and in `losses` a phrase for each kind of thing that they took."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.losses: dict[str, str] = {}

    def lose(self, kind: str, phrase: str) -> None:
        self.losses.setdefault(kind, phrase)

    def drop(self, kind: str, what: str, unwanted: Callable[[Attribute], bool]) -> None:
        attributes = self.data.attributes
        if names := [a.name for a in attributes if unwanted(a)]:
            if len(names) == len(attributes):
                raise DataError(f"this format has no {what}, and the data has nothing else.")
            self.lose(kind, f"the {what} ({list_with_count(names)})")
            self.data = self.data.take_columns([i for i, a in enumerate(attributes) if not unwanted(a)])

    def drop_bags(self) -> None:
        self.drop("relational", "relational attributes", lambda a: a.type == "relational")

    def flatten(self) -> None:
        """Leave unweighted numbers and labels, with the class last."""
        self.drop_bags()
        self.drop("strings", "string attributes", lambda a: a.type == "string")
        self.make_numeric("date", "dates", "the dates of {}, which become milliseconds since 1970")
        data, width = self.data, len(self.data.attributes)
        if (data.weights != 1).any():
            self.lose("weights", "the row weights")
        if any(a.weight != 1 for a in data.attributes):
            self.lose("weights", "the attribute weights")
        if data.class_index != width - 1:
            name = data.class_attribute.name
            self.lose("order", f"the order of the attributes, as the class {name} goes last")
            self.data = data.take_columns([*np.delete(range(width), data.class_index), data.class_index])

    def make_numeric(self, attribute_type: str, kind: str, phrase: str) -> None:
        attributes = self.data.attributes
        if names := [a.name for a in attributes if a.type == attribute_type]:
            self.lose(kind, phrase.format(list_with_count(names)))
            numeric = [
                Attribute(a.name, weight=a.weight) if a.type == attribute_type else a for a in attributes
            ]
            self.data = self.data.replace(attributes=numeric)

    def respell(self, fit_name: Fit, fit_value: Fit) -> None:
        """Fit every text to the format. Names and labels that become alike are told apart by a number."""
        attributes = self._attributes(self.data.attributes, fit_name, fit_value)
        data = self._table(self.data, attributes, fit_value)
        self.data = data.replace(relation=self.fit_text("names", data.relation, fit_name))

    def fit_text(self, kind: str, text: str, fit: Fit) -> str:
        result = fit(text)
        if result != text:
            self.lose(
                kind, f"the spelling of some {kind}, such as {excerpt(text)}, which becomes {excerpt(result)}"
            )
        return result

    def distinct(self, kind: str, texts: Sequence[str], fit: Fit) -> list[str]:
        taken = {text for text in texts if fit(text) == text}
        numbers: dict[str, int] = {}

        def unused_text(text: str) -> str:
            result = nearest = fit(text)
            while result != text and result in taken:
                numbers[nearest] = numbers.get(nearest, 1) + 1
                result = f"{nearest}_{numbers[nearest]}"
            taken.add(result)
            return result

        return [self.fit_text(kind, text, unused_text) for text in texts]

    def _attributes(self, attributes: Sequence[Attribute], fit_name: Fit, fit_value: Fit) -> list[Attribute]:
        names = self.distinct("names", [a.name for a in attributes], fit_name)
        return [
            replace(
                a,
                name=name,
                values=tuple(self.distinct("labels", a.values, fit_value)),
                attributes=tuple(self._attributes(a.attributes, fit_name, fit_value)),
            )
            for a, name in zip(attributes, names, strict=True)
        ]

    def _table(self, data: Dataset, attributes: Sequence[Attribute], fit: Fit) -> Dataset:
        pools: dict[int, list[Any]] = {column: list(pool) for column, pool in data.pools.items()}
        for column, pool in pools.items():
            inner = attributes[column].attributes
            for used in distinct_cells(data.column(column)).astype(int).tolist():
                entry = pool[used]
                pool[used] = self._table(entry, inner, fit) if inner else self.fit_text("strings", entry, fit)
        return data.replace(attributes=attributes, pools=pools)
