"""A data set's summary as text."""

from collections.abc import Sequence

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.summary import AttributeSummary
from wekabridge.javalike.dates import format_date
from wekabridge.javalike.text import quote
from wekabridge.phrases import align_columns, list_with_count

_LABELS_SHOWN = 6


def _contents(attribute: Attribute, summary: AttributeSummary) -> str:
    if summary.minimum is not None and summary.maximum is not None:
        dated = attribute.type == "date"
        ends = (summary.minimum, summary.maximum)
        return " to ".join(
            format_date(end, attribute.date_format) if dated else f"{end:.10g}" for end in ends
        )
    return list_with_count(attribute.values, _LABELS_SHOWN, quote)


def summary_text(data: Dataset, summaries: Sequence[AttributeSummary]) -> str:
    heading = f"{data.relation}: {len(data)} rows, {len(data.attributes)} attributes"
    if (data.weights != 1).any():
        heading += f", total weight {data.weights.sum():.10g}"
    rows = [
        [str(number), quote(a.name), a.type, str(s.missing), str(s.distinct), _contents(a, s)]
        for number, (a, s) in enumerate(zip(data.attributes, summaries, strict=True), 1)
    ]
    table = align_columns([["#", "name", "type", "missing", "distinct", "values"], *rows], "><<>><")
    text = f"{heading}\n\n{table}\n\nClass: {quote(data.class_attribute.name)}"
    if counts := summaries[data.class_index].counts:
        balance = [["", quote(label), str(n), f"{n / max(len(data), 1):.1%}"] for label, n in counts.items()]
        text += "\n" + align_columns(balance, "<<>>")
    return text
