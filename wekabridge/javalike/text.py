"""Text as Weka quotes it and as Java hashes it."""

from wekabridge.javalike.random import wrap32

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


def quote(text: str) -> str:
    """A label as Weka writes it: bare where that is safe, otherwise escaped and in single quotes."""
    escaped = escape(text)
    if escaped != text or text in ("", "?") or not set(text).isdisjoint(" ,{}"):
        return f"'{escaped}'"
    return text


def string_hash(text: str) -> int:
    """Java's `String.hashCode`."""
    code = 0
    for unit in memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]:
        code = (31 * code + unit) & 0xFFFFFFFF
    return wrap32(code)
