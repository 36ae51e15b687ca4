"""Text that a spreadsheet would run as a formula is written after an apostrophe, and read without it."""

import re

from wekabridge.formats.inference.first_row import is_number

# A sign by itself, as in a class of + and -, is safe.
_FORMULA = re.compile(r"'*[\t\r ]*(?:=.|[+\-@].*[0-9A-Za-z])", re.DOTALL)


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not is_number(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and guard_formula(text[1:]) == text else text
