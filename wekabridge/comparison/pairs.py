"""Whether Weka will take two ARFF files as training and test data."""

from contextlib import suppress
from dataclasses import dataclass

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.header_differences import attribute_difference, attributes_difference
from wekabridge.errors import WekaUnavailableError
from wekabridge.formats.check.problems import Checked
from wekabridge.jvm.tables import weka_header_difference


@dataclass(frozen=True)
class Pairing:
    header_reasons: tuple[str, ...]
    file_reasons: tuple[str, ...]
    weka_says: str | None = None  # of the headers, if it was asked; empty if it finds them equal

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.file_reasons + self.header_reasons


def check_pair(train: Checked, test: Checked, ask_weka: bool) -> Pairing:
    unread = [file.source for file in (train, test) if file.has("error", "weka-refuses")]
    file_reasons = tuple(f"{source} has problems to fix first." for source in dict.fromkeys(unread))
    if train.header is None or test.header is None:
        return Pairing((), file_reasons)
    weka_says = None
    if ask_weka:
        with suppress(WekaUnavailableError):
            weka_says = weka_header_difference(train.header, test.header) or ""
    return Pairing(_differences(train.header, test.header), file_reasons, weka_says)


def _differences(train: Dataset, test: Dataset) -> tuple[str, ...]:
    """One for the list of names, and one for each attribute that both have but declare differently."""
    trained, tested = ([Attribute(name) for name in data.names] for data in (train, test))
    by_name = {attribute.name: attribute for attribute in test.attributes}
    found = [attributes_difference(trained, tested)]
    found += [attribute_difference(a, by_name[a.name]) for a in train.attributes if a.name in by_name]
    return tuple(filter(None, found))
