import pytest

from wekabridge.javalike.hashing import string_hash
from wekabridge.javalike.text import quote


@pytest.mark.parametrize(
    ("text", "code"),
    [("", 0), ("hello", 99162322), ("polygenelubricants", -(2**31)), ("😀", 31 * 0xD83D + 0xDE00)],
)
def test_the_hash_runs_over_utf16_units_and_wraps(text, code):
    assert string_hash(text) == code


@pytest.mark.parametrize(
    ("text", "quoted"),
    [("é", "é"), ("", "''"), ("?", "'?'"), ("a b", "'a b'"), ("5%", r"'5\%'"), ("\x1e\t", r"'\u001E\t'")],
)
def test_a_label_is_quoted_only_where_needed(text, quoted):
    assert quote(text) == quoted
