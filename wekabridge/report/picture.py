"""A picture of a tree: SVG, or through Matplotlib PNG and PDF. Graphviz is not needed."""

from dataclasses import dataclass
from html import escape
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from wekabridge.core.fitted import Model
from wekabridge.errors import OptionError
from wekabridge.formats.outputs import replacing
from wekabridge.learners.trees.model import numbered_trees
from wekabridge.report.layout import RULE, Drawing, lay_out_tree
from wekabridge.report.sketch import sketch

DEFAULT_NODES = 60
MOST_NODES = 5_000
FORMATS = ("svg", "png", "pdf")

_MOST_PIXELS, _LONGEST_SIDE = 50_000_000, 32_000  # of a PNG


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn tree. `notes` say what it leaves out, and stand below it."""

    drawing: Drawing
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Picture of a tree, {self.drawing.width:.0f} by {self.drawing.height:.0f} pixels>"

    @property
    def svg(self) -> str:
        drawing = self.drawing
        width, height = f"{drawing.width:.0f}", f"{drawing.height:.0f}"
        path = " ".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in line) for line in drawing.lines)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
            '<rect width="100%" height="100%" fill="#ffffff"/>',
            f'<path d="{path}" fill="none" stroke="{RULE}"/>',
        ]
        for f in drawing.frames:
            dashes = ' stroke-dasharray="4 3"' if f.dashed else ""
            parts.append(
                f'<rect x="{f.left:.1f}" y="{f.top:.1f}" width="{f.width:.1f}" height="{f.height:.1f}" '
                f'rx="{f.radius}" fill="{f.fill}" stroke="{RULE}"{dashes}/>'
            )
        for w in drawing.words:
            tip = f"<title>{escape(w.whole)}</title>" if w.whole else ""
            parts.append(
                f'<text x="{w.x:.1f}" y="{w.y:.1f}" font-size="{w.size}" fill="{w.colour}">'
                f"{escape(w.text)}{tip}</text>"
            )
        return "\n".join([*parts, "</svg>\n"])

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write it in the format that the name ends in."""
        extension = Path(path).suffix.lower().removeprefix(".")
        if extension not in FORMATS:
            raise OptionError(f"{path}: the name of a picture must end in .{', .'.join(FORMATS)}.")
        with replacing(path, overwrite=overwrite) as stream:
            self.write(stream, extension)

    def write(self, stream: BinaryIO, format: str) -> None:
        if format == "svg":
            stream.write(self.svg.encode())
        else:
            _paint(self.drawing, stream, format)


def _paint(drawing: Drawing, stream: BinaryIO, format: str) -> None:
    from matplotlib import style
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure
    from matplotlib.patches import FancyBboxPatch

    width, height = drawing.width, drawing.height
    scale = min(2, (_MOST_PIXELS / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
    if format == "png" and scale < 0.75:
        raise OptionError(
            f"the picture is {width:.0f} by {height:.0f} pixels, which is too large for a PNG. "
            "Write an SVG, or draw fewer nodes."
        )
    with style.context("default"):  # the user's settings could send the labels through TeX
        figure = Figure((width / 72, height / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        axes.add_collection(LineCollection(drawing.lines, colors=RULE, linewidths=1), autolim=False)
        for f in drawing.frames:
            shape, dashes = f"round,pad=0,rounding_size={f.radius}", "--" if f.dashed else "-"
            axes.add_artist(
                FancyBboxPatch((f.left, f.top), f.width, f.height, shape, fc=f.fill, ec=RULE, ls=dashes)
            )
        for w in drawing.words:
            axes.text(w.x, w.y, w.text, size=w.size, color=w.colour, ha="center", parse_math=False)
        figure.savefig(stream, format=format, dpi=72 * scale)


def picture_of(
    model: Model, tree: int | None = None, max_nodes: int | None = None, max_depth: int | None = None
) -> Picture:
    """A model's tree; of a forest the first, unless `tree` is the number of another."""
    max_nodes = DEFAULT_NODES if max_nodes is None else max_nodes
    if not isinstance(max_nodes, Integral) or not 1 <= max_nodes <= MOST_NODES:
        raise OptionError(
            f"a picture holds from 1 to {MOST_NODES:,} nodes, not {max_nodes!r}. DOT has no limit."
        )
    if max_depth is not None and (not isinstance(max_depth, Integral) or max_depth < 0):
        raise OptionError(f"the depth of a picture must be a whole number, at least 0, not {max_depth!r}.")
    filters, learner = model.readable().stages()
    ((number, view),) = numbered_trees(learner, 1 if tree is None else tree).items()
    view = view.in_full()
    boxes, hidden = sketch(view, max_nodes, max_depth)
    notes = [f"Tree {number} of {count}."] if (count := len(learner.tree_views())) > 1 else []
    if filters:
        notes.append(f"The tests are on the output of {filters[-1].scheme.name}.")
    if hidden:
        notes.append(f"{hidden:,} of the {len(view.tree.nodes):,} nodes are left out.")
    return Picture(lay_out_tree(boxes, notes), tuple(notes))
