"""What a conversion made of a file."""

from collections import Counter
from typing import Any

from wekabridge.data.attribute import Attribute
from wekabridge.formats.conversion import Conversion
from wekabridge.phrases import list_with_count

_ATTRIBUTES_SHOWN = 60
_LABELS_SHOWN = 6


def _quote_if_odd(text: str) -> str:
    return text if text.isprintable() and text == text.strip() and text and "," not in text else repr(text)


def _detail(attribute: Attribute) -> str:
    if attribute.type == "date":
        return attribute.date_format
    return list_with_count(attribute.values, _LABELS_SHOWN, _quote_if_odd)


def conversion_text(result: Conversion, earlier: Conversion | None) -> str:
    """The file's size, and its types unless they are those of the `earlier` file."""
    data = result.data
    heading = f"{result.source} -> {result.target}: {len(data)} rows, {len(data.attributes)} attributes"
    if earlier and earlier.data.attributes == data.attributes:
        return f"{heading}, with the header of {earlier.target}"
    places = sorted({*range(min(len(data.attributes), _ATTRIBUTES_SHOWN)), data.class_index})
    shown = {at: data.attributes[at] for at in places}
    width = max(len(_quote_if_odd(attribute.name)) for attribute in shown.values())
    lines = [
        f"  {_quote_if_odd(a.name):{width}}  {a.type:7}  {_detail(a)}".rstrip()
        + ("  (class)" if at == data.class_index else "")
        for at, a in shown.items()
    ]
    if others := Counter(a.type for at, a in enumerate(data.attributes) if at not in shown):
        lines.append("  and " + ", ".join(f"{count} more {kind}" for kind, count in others.items()))
    return "\n".join([heading, *lines])


def conversion_facts(result: Conversion) -> dict[str, Any]:
    data = result.data
    return {
        "input": str(result.source),
        "output": str(result.target),
        "rows": len(data),
        "class": data.class_attribute.name,
        "attributes": [{"name": a.name, "type": a.type, "values": a.values} for a in data.attributes],
        "notes": result.notes,
    }
