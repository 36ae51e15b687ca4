"""Self-contained HTML pages. A template extends page.html, which holds the style and loads nothing."""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

import wekabridge

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TEMPLATES = Environment(
    loader=PackageLoader("wekabridge.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Chart:
    """A picture and its caption. `source` is the picture itself, for the `src` of an image."""

    caption: str
    source: str


def chart(figure: Figure, caption: str) -> Chart:
    from matplotlib import rc_context

    svg = io.BytesIO()
    with rc_context({"svg.hashsalt": "wekabridge"}):  # or the same chart differs from run to run
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return Chart(caption, "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode())


def page(template: str, title: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(title=title, version=wekabridge.__version__, **values)
