"""The words that stand for a missing value."""

from collections.abc import Sequence

USUAL = (
    *("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
)
WORDS = ("?", *USUAL)
# Among labels these could be meant, as "None" is for a kind of insurance.
AMONG_NUMBERS = ("na", "Na", "N/a", "n.a.", "NAN", "null", "Null", "None", "none", "NaT", ".")


def for_text(chosen: Sequence[str] | None) -> list[str]:
    return ["", "?", *(USUAL if chosen is None else chosen)]


def for_numbers(chosen: Sequence[str] | None) -> list[str]:
    """These serve for dates too."""
    return ["", *WORDS, *AMONG_NUMBERS, *(chosen or ())]
