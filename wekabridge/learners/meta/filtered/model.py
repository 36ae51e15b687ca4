"""A fitted filter, and the model that was trained on its output."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Filter, Model, Stages
from wekabridge.core.predicting import answers_for
from wekabridge.core.recipes import Column, NoRecipeError, Recipe
from wekabridge.core.words import printed_words
from wekabridge.damage import require
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.javalike.numbers import double_text
from wekabridge.javalike.text import quote


class ModelBehindFilter(Model):
    """It answers the same calls as the model inside it. `fit_seconds` covers both."""

    filter: Filter
    model: Model

    @property
    def version(self) -> str | None:
        return self.model.version

    def measures(self) -> dict[str, float]:
        return self.model.measures()

    def distributions(self, data: Dataset) -> Floats:
        return answers_for(self.model.distributions, self.filter.test_rows(data))

    def choices(self, data: Dataset) -> Floats:
        return answers_for(self.model.choices, self.filter.test_rows(data))

    def text(self) -> str:
        return self._heading() + self.model.text()

    def full_text(self) -> str:
        """Weka's own class has no way to print the members of an ensemble inside it."""
        return self.text() if self.scheme.weka_can_run else self._heading() + self.model.full_text()

    def _heading(self) -> str:
        raise NotImplementedError

    def readable(self) -> Model:
        return replace(self, model=self.model.readable())

    def stages(self) -> Stages:
        filters, model = self.model.stages()
        return Stages((self.filter, *filters), model)

    def tree_text(self, number: int) -> str:
        return self.model.tree_text(number)

    def rules(self, number: int | None = None) -> str:
        return self.model.rules(number)

    def dot(self, number: int | None = None) -> str:
        return self.model.dot(number)

    def explain(self, row: Dataset, number: int | None = None) -> Any:
        explanation = self.model.explain(self.filter.test_rows(row), number)
        return replace(explanation, filters=(self.filter.scheme.option_string, *explanation.filters))

    def importances(self) -> Floats:
        """An output's goes to the attribute that it was made of, if there is only one."""
        inputs = [Column(at) for at in range(len(self.header.attributes))]
        try:
            sources = [column.source for column in self.filter.recipe_columns(inputs)]
        except NoRecipeError:
            return super().importances()
        return np.asarray(np.bincount(sources, self.model.importances(), len(inputs)), float)

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        return self.model.recipe(self.filter.recipe_columns(columns))

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        return self.model.used_columns(self.filter.recipe_columns(columns))

    def validate(self) -> None:
        pairs = (self.header, self.filter.header), (self.model.header, self.filter.output_header)
        for one, other in pairs:
            require(
                np.array_equal(label_counts(one), label_counts(other))
                and one.class_index == other.class_index,
                "the filter's outputs are not what its model was trained on",
            )
        require(
            self.header.class_attribute.values == self.model.header.class_attribute.values,
            "the filter changes the class",
        )
        self.filter.header = self.header  # one object, whose origin a reader may still set


class FilteredModel(ModelBehindFilter):
    """It prints what Weka's FilteredClassifier does, with a line on any outliers."""

    stored_as = "FilteredClassifier"

    filter_spec: str
    model_spec: str

    @property
    def printed_spec(self) -> str:
        """The parts appear with the options that they had after the fit."""
        if not self.scheme.weka_can_run:
            return super().printed_spec
        classname, _, flags = self.model_spec.partition(" ")
        own = ["-F", self.filter_spec, "-S", str(self.scheme.option_values()["weka_seed"]), "-W", classname]
        return f"{self.scheme.classname} {printed_words(own)}{f' -- {flags}' if flags else ''}"

    def _heading(self) -> str:
        remark = f"{self.filter.remark}\n\n" if self.filter.remark else ""
        return (
            f"FilteredClassifier using {self.model_spec} on data filtered through {self.filter_spec}\n\n"
            f"{remark}Filtered Header\n{header_text(self.model.header)}\n\nClassifier Model\n"
        )


def header_text(header: Dataset) -> str:
    """In Weka's own spelling, which quotes otherwise than our ARFF files do."""
    declarations = "".join(f"@attribute {quote(a.name)} {_type_text(a)}\n" for a in header.attributes)
    return f"@relation {quote(header.relation)}\n\n{declarations}\n@data\n"


def _type_text(a: Attribute) -> str:
    if a.type == "relational":
        inner = "".join(f"@attribute {quote(each.name)} {_type_text(each)}\n" for each in a.attributes)
        return f"relational\n{inner}@end {quote(a.name)}"
    spelled = {"nominal": f"{{{','.join(map(quote, a.values))}}}", "date": f"date {quote(a.date_format)}"}
    return spelled.get(a.type, a.type) + ("" if a.weight == 1 else f" {{{double_text(a.weight)}}}")
