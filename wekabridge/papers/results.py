"""A study as it was measured."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from wekabridge.javalike.numbers import fixed_text


@dataclass(frozen=True)
class Figure:
    """One figure of a study, as printed and as measured.

    `published` is the printed text, or None for a figure of our own, which extends `table`.
    `measured` is NaN if the run failed. `cause` is what is known of why the two differ, if they do.
    """

    table: int
    dataset: str
    method: str
    metric: str
    published: str | None
    measured: float
    cause: str | None = None

    @property
    def text(self) -> str:
        """The measured value, with the decimals that the study gives such a figure."""
        if math.isnan(self.measured):
            return "?"
        return fixed_text(self.measured, max(2, len((self.published or "").partition(".")[2])))

    @property
    def differs(self) -> bool:
        """Whether the measured value, rounded as the printed one is, is another."""
        if self.published is None:
            return False
        return fixed_text(self.measured, len(self.published.partition(".")[2])) != self.published


@dataclass(frozen=True)
class Section:
    """One table: a row of figures for each of its rows' names."""

    title: str
    columns: tuple[str, ...]
    rows: Mapping[str, tuple[Figure, ...]]
    remark: str = ""


@dataclass(frozen=True)
class Study:
    """A study's tables. `findings` are drawn from them, and `remarks` say what was left out or altered."""

    name: str
    title: str
    citation: str
    protocol: str
    weka_versions: tuple[str, ...]
    sections: tuple[Section, ...]
    findings: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    sign_spread: dict[str, tuple[float, ...]] = field(default_factory=dict)

    @property
    def figures(self) -> list[Figure]:
        """Each figure once, though it may stand in two tables."""
        every = (figure for section in self.sections for row in section.rows.values() for figure in row)
        return list({(f.dataset, f.method, f.metric): f for f in every}.values())

    @property
    def differences(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.differs]

    @property
    def verdict(self) -> str:
        printed = sum(figure.published is not None for figure in self.figures)
        by = f"by Weka {' and '.join(self.weka_versions)}" if self.weka_versions else "natively"
        return f"Measured {by}, {printed - len(self.differences)} of {printed} published figures match."


def versions_among(versions: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, versions)))
