"""InputMappedClassifier, which Weka's Explorer puts round a model whose test file has another header."""

from dataclasses import replace
from typing import Self

from wekabridge.core.files.weka_file import NeverTrained, WekaFile
from wekabridge.core.files.weka_headers import header_from
from wekabridge.core.fitting import Learner
from wekabridge.core.options import option, scheme_option
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import Accepts
from wekabridge.errors import DataError
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.meta.members import header_of_members
from wekabridge.learners.meta.wrapper import Wrapper
from wekabridge.learners.rules.zero_r.scheme import ZeroRScheme

_OWN_MATCHING = "Natively, columns are matched as for any model."


class InputMappedOptions(Learner):
    classname = "weka.classifiers.misc.InputMappedClassifier"
    weka_only_flags = ("-L",)

    ignore_case: bool = option(
        "-I", False, f"Weka ignores the letter case of names. {_OWN_MATCHING}", java="m_ignoreCase"
    )
    trim: bool = option("-trim", False, f"Weka ignores spaces round names. {_OWN_MATCHING}", java="m_trim")
    print_mapping: bool = option(
        "-M", True, "After a fit, list the attributes in the text.", java="not m_suppressMappingReport"
    )
    estimator: Learner = scheme_option(
        "-W", ZeroRScheme(), "The learner.", "learner", java="m_Classifier", fuzz=("J48", "REPTree")
    )

    @property
    def takes_absent_columns(self) -> bool:
        return True


def _mapping_text(header: Dataset) -> str:
    """Weka's report on rows that have the model's own header."""
    width = max(16, 12 + max(len(name.encode("utf-16-le", "surrogatepass")) // 2 for name in header.names))
    lines = [f"{'Model attributes':{width}}\t    Incoming attributes", f"{'-' * width}\t    {'-' * 16}"]
    for number, attribute in enumerate(header.attributes, 1):
        title = f"({'numeric' if attribute.type == 'date' else attribute.type}) {attribute.name}"
        lines.append(f"{title:{width}}\t--> {number} {title}")
    return "\nAttribute mappings:\n\n" + "".join(f"{line}\n" for line in lines)


class InputMappedModel(Wrapper):
    stored_as = "InputMappedClassifier"

    scheme: InputMappedOptions
    source: str = ""  # the file that Weka took the member from
    prints_mapping: bool = False  # which Weka does only once it has seen rows

    def text(self) -> str:
        source = f"Model sourced from: {self.source}\n\n" if self.source else ""
        mapping = _mapping_text(self.header) if self.prints_mapping else ""
        return f"InputMappedClassifier:\n\n{source}{self.member.text()}{mapping}"


class InputMappedClassifierScheme(InputMappedOptions):
    @property
    def accepts(self) -> Accepts:
        return self.estimator.accepts

    @property
    def takes_weights(self) -> bool:
        return self.estimator.takes_weights

    @property
    def claims_weights(self) -> bool:
        return True

    def check(self, data: Dataset) -> None:
        self.estimator.check(data)

    def _fit(self, data: Dataset, keep: bool) -> InputMappedModel:
        member = self.estimator.fit(data, keep=keep)
        header = header_of_members([member], data)
        return InputMappedModel(scheme=self, header=header, member=member, prints_mapping=self.print_mapping)

    def for_fuzzing(self, data: Dataset) -> Self:
        return replace(self, estimator=self.estimator.for_fuzzing(data))

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset:
        """A path in the file is never followed."""
        if java["m_modelHeader"] is not None:
            return header_from(java["m_modelHeader"])
        if java["m_modelPath"]:
            raise DataError(f"it only names the model '{java['m_modelPath']}'. Open that file instead.")
        raise NeverTrained

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> InputMappedModel:
        member = file.read_fitted(java["m_Classifier"], header)
        return InputMappedModel(
            scheme=self,
            header=header_of_members([member], header),
            member=member,
            source=str(java["m_modelPath"] or ""),
        )
