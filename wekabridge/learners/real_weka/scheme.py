"""Any classifier of Weka's, trained by Weka itself."""

from dataclasses import replace
from typing import Any, Self

from wekabridge.arrays import Floats, Ints, codes_of
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.fitted import Model, UnsupportedViewError
from wekabridge.core.fitting import Learner
from wekabridge.core.real_weka import SchemeInWeka
from wekabridge.damage import NeedsWeka
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaUnavailableError
from wekabridge.javalike.serialization.references import classes_of, content_with_only
from wekabridge.javalike.serialization.stream import Stream
from wekabridge.jvm import classifier
from wekabridge.jvm.installations import Weka


class ModelInWeka(Model):
    """Weka answers and prints. The other views read its model into a native one."""

    held: classifier.WekaModel

    @property
    def version(self) -> str:
        return self.held.version

    def distributions(self, data: Dataset) -> Floats:
        return self.held.distributions(data)

    def own_labels(self, data: Dataset) -> Ints:
        return codes_of(self.held.labels(data))

    def text(self) -> str:
        return self.held.text()

    def full_text(self) -> str:
        return self.held.full_text()

    def measures(self) -> dict[str, float]:
        return {"tree_size": self.held.tree_size}

    def weka_file(self) -> bytes:
        return self.held.file_content()

    def native(self) -> Any:
        model = WekaFile(Stream(self.weka_file())).model()
        model.header.origin = self.header.origin._replace(ignored=model.header.origin.ignored)
        return model

    def readable(self) -> Model:
        try:
            model: Model = self.native()
        except NeedsWeka as part:
            raise UnsupportedViewError(
                f"only real Weka can read {part}, so the model has just Weka's own text."
            ) from None
        return model

    def dot(self, number: int | None = None) -> str:
        try:
            model = self.readable()
        except UnsupportedViewError:
            return self.held.graph()
        return model.dot(number)

    def tree_text(self, number: int) -> str:
        return self.readable().tree_text(number)

    def rules(self, number: int | None = None) -> str:
        return self.readable().rules(number)

    def explain(self, row: Dataset, number: int | None = None) -> Any:
        return self.readable().explain(row, number)


class WekaClassifierScheme(SchemeInWeka, Learner):
    kind, java_base = "learner", "weka.classifiers.Classifier"
    writes_weka_file = True

    @property
    def takes_absent_columns(self) -> bool:
        return self.classname == "weka.classifiers.misc.InputMappedClassifier"

    def for_labels(self, header: Dataset) -> Self:
        if self.twin is None or (twin := self.twin.for_labels(header)) == self.twin:
            return self
        return self.like(twin)

    def _fit(self, data: Dataset, keep: bool) -> ModelInWeka:
        if self.twin and len(list(self.twin.walk())) > 1 and self.weka.version.startswith("3.6."):
            raise WekaUnavailableError(
                f"only Weka {self.weka.version} holds all of {self.label}, and its {self.name} has other "
                "options. Install the package of each part in the current Weka."
            )
        words = self.with_column_numbers(data).for_labels(data).words
        held = classifier.train(self.classname, words, data, keep=keep)
        return ModelInWeka(
            scheme=replace(self, words=held.options),
            header=held.header,
            held=held,
            fit_seconds=held.fit_seconds,
        )

    @classmethod
    def trusted_model(cls, file: WekaFile, weka: Weka, header: Dataset) -> ModelInWeka:
        """The classifier of a file, as that Weka loads it."""
        java = file.contents.classifier
        content = content_with_only(java, classes_of(file.parts))
        held = classifier.load_trusted_model(java.classname, content, len(file.objects) + 1, weka, header)
        return ModelInWeka(scheme=cls(classname=held.classname, words=held.options), header=header, held=held)
