"""The words that stand for a missing value."""

from collections.abc import Sequence

USUAL = (
    *("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
)
WORDS = ("?", *USUAL)
# Among labels these could be meant, as "None" is for a kind of insurance.
AMONG_NUMBERS = ("na", "Na", "N/a", "n.a.", "NAN", "null", "Null", "None", "none", "NaT", ".")


def for_text(chosen: Sequence[str]) -> list[str]:
    """The marks among text: the user's, and the usual ones unless one of the user's is empty."""
    return ["", "?", *chosen, *(() if "" in chosen else USUAL)]


def for_numbers(chosen: Sequence[str]) -> list[str]:
    """The marks among numbers or dates."""
    return ["", *WORDS, *AMONG_NUMBERS, *chosen]
