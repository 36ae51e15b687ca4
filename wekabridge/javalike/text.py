"""Text as Weka quotes it."""

from functools import lru_cache

_ESCAPES = str.maketrans(
    {
        "\\": r"\\",
        "'": r"\'",
        '"': r"\"",
        "%": r"\%",
        "\t": r"\t",
        "\n": r"\n",
        "\r": r"\r",
        "\x1e": r"\u001E",
    }
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


@lru_cache(2**12)
def quote(text: str) -> str:
    """A label as Weka writes it: bare where that is safe, otherwise escaped and in single quotes."""
    escaped = escape(text)
    if escaped != text or text in ("", "?") or not set(text).isdisjoint(" ,{}"):
        return f"'{escaped}'"
    return text
