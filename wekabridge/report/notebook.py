"""What a notebook shows of a data set, a model, and each kind of result."""

from __future__ import annotations

import base64
import math
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.columns import label_text
from wekabridge.report.layout import shorten_text

if TYPE_CHECKING:
    from wekabridge.comparison.report import Report
    from wekabridge.core.fitted import Model
    from wekabridge.evaluation.experiments.results import Experiment
    from wekabridge.evaluation.experiments.tables import Printable
    from wekabridge.evaluation.result import Evaluation
    from wekabridge.evaluation.selection import Selection

_ROWS, _COLUMNS = 5, 10  # shown at each end
_LINES = 60  # of a model's text
_LONGEST_TEXT = 60
_MOST_LABELS_PRINTED = 30


def _plain(html: str) -> str:
    """The HTML in a box, where MathJax does not take the text between two dollar signs for a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow: auto">{html}</div>'


def _text(text: str) -> str:
    return escape(shorten_text(text, _LONGEST_TEXT))


def _ends(count: int, each: int) -> list[int | None]:
    """The first and the last places, with None for the gap between them."""
    return [*range(count)] if count <= 2 * each + 1 else [*range(each), None, *range(count - each, count)]


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def dataset_html(data: Dataset) -> str:
    columns, weighted = _ends(len(data.attributes), _COLUMNS), bool((data.weights != 1).any())

    def heading(column: int) -> str:
        attribute, role = data.attributes[column], (", class" if column == data.class_index else "")
        return f'{_text(attribute.name)}<br><small style="font-weight: normal">{attribute.type}{role}</small>'

    def value(column: int, cell: float) -> str:
        if math.isnan(cell):
            return "<i>?</i>"
        if data.attributes[column].type == "relational":
            return f"<i>{len(data.pools[column][int(cell)])} rows</i>"
        return _text(label_text(data.decoder(column)(cell)))

    def line(row: int | None) -> list[str]:
        if row is None:
            return ["\u22ee"] * (1 + len(columns) + weighted)
        cells = data.take(np.array([row])).matrix[0].tolist()
        values = ("\u2026" if c is None else value(c, cells[c]) for c in columns)
        return [f"<b>{row}</b>", *values, *([f"{data.weights[row]:g}"] if weighted else [])]

    names = [
        "",
        *("\u2026" if c is None else heading(c) for c in columns),
        *(["<i>weight</i>"] if weighted else []),
    ]
    body = "".join(_row("td", line(row)) for row in _ends(len(data), _ROWS))
    size = f"{_text(data.relation)}: {len(data):,} rows, {len(data.attributes):,} attributes"
    return _plain(f"<table><thead>{_row('th', names)}</thead><tbody>{body}</tbody></table><p>{size}</p>")


def model_html(model: Model, title: str) -> str:
    """A model's tree, or else its text. The picture is an image: untrusted notebooks strip inline SVG."""
    from wekabridge.core.fitted import TooLargeToShowError, UnsupportedViewError
    from wekabridge.report.picture import picture_of

    try:
        source = "data:image/svg+xml;base64," + base64.b64encode(picture_of(model).svg.encode()).decode()
    except (UnsupportedViewError, TooLargeToShowError):
        lines = model.text_or_excuse().strip("\n").split("\n")
        if len(lines) > _LINES:
            lines[_LINES:] = [f"... and {len(lines) - _LINES:,} more lines, which to_text() gives"]
        return _plain(_preformatted([title, "\n".join(lines)]))
    return _plain(f'<pre>{escape(title)}</pre><img alt="The tree" style="max-width: none" src="{source}">')


def evaluation_html(result: Evaluation) -> str:
    from wekabridge.metrics.text import summary_text
    from wekabridge.report.html import chart
    from wekabridge.report.plots import evaluation_figure

    plot = chart(evaluation_figure(result), "Plots of the evaluation")
    text = str(result) if len(result.labels) <= _MOST_LABELS_PRINTED else summary_text(result)
    return _plain(f'<img alt="{plot.caption}" src="{plot.source}"><pre>{escape(text)}</pre>')


def selection_html(selection: Selection) -> str:
    table = selection.to_pandas().to_html(max_rows=_LINES, float_format="{:.4g}".format, na_rep="")
    return _plain(table + (f"<p>Answered by Weka {selection.version}</p>" if selection.version else ""))


def _preformatted(texts: Iterable[str]) -> str:
    return "".join(f"<pre>{escape(text)}</pre>" for text in texts if text)


def table_html(table: Printable) -> str:
    return _plain(table.to_html())


def experiment_html(result: Experiment) -> str:
    tables = "".join(table.to_html() for table in result.usual_tables())
    rest = _preformatted(["\n".join(result.scheme_lines()), result.failure_text()])
    return _plain(tables + rest)


def comparison_html(report: Report) -> str:
    from wekabridge.comparison.report import against, findings, fuzz_tally, scheme_tables
    from wekabridge.report.grids import Grid

    if report.fuzzed:
        grids = [Grid(fuzz_tally(report.cases), [f"Against {against(report.cases)}"])]
    else:
        grids = [Grid(lines, [title]) for title, lines in scheme_tables(report.cases)]
    rest = _preformatted([*(f"Not run on {reason}" for reason in report.not_applicable), *findings(report)])
    return _plain(f"<p><b>{escape(report.summary)}</b></p>{''.join(grid.html() for grid in grids)}{rest}")
