"""A reproduced study as a web page, with its charts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from wekabridge.papers import pca, rmpod
from wekabridge.papers.results import Figure, Study
from wekabridge.report.html import Chart, chart, page

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_GREY, _BLUE, _RED, _GREEN = "#8c939b", "#0072b2", "#d55e00", "#009e73"
_UNITS = {"accuracy": "accuracy, percent", "tree_size": "tree size, nodes"}


def study_page(study: Study) -> str:
    charts = _pca_charts(study) if study.name == "pca" else _rmpod_charts(study)
    return page("study.html", study.title, study=study, charts=list(charts))


def _panels(count: int, height: float, *, sharex: bool = False) -> tuple[Canvas, list[Axes]]:
    canvas = Canvas((9.5, height), layout="constrained")
    panels = list(canvas.subplots(1, count, sharex=sharex, sharey=True, squeeze=False)[0])
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
    return canvas, panels


def _finish_chart(canvas: Canvas, caption: str) -> Chart:
    canvas.legend(
        *canvas.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=5, frameon=False
    )
    return chart(canvas, caption)


def _figures(study: Study, method: str, metric: str) -> list[Figure]:
    return [f for f in study.figures if (f.method, f.metric) == (method, metric)]


def _mean_bars(axes: Axes, study: Study, metric: str, bars: Sequence[tuple[str, str, str]]) -> None:
    """A bar for each (method, label, colour), with a stroke at the published mean."""
    for place, (method, _, colour) in enumerate(bars):
        figures = _figures(study, method, metric)
        ends = [fmean(f.measured for f in figures)]
        axes.barh(place, ends[0], 0.7, color=colour)
        if printed := [float(f.published) for f in figures if f.published]:
            ends.append(fmean(printed))
            axes.plot(ends[1], place, "k|", ms=16, mew=2, label=None if place else "published")
        axes.annotate(f"{ends[0]:.2f}", (max(ends), place), (6, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(bars)), [label for _, label, _ in bars])
    axes.set(xlabel=_UNITS[metric], ylim=(len(bars) - 0.4, -0.6), xmargin=0.14)


def _pca_charts(study: Study) -> Iterator[Chart]:
    canvas, (axes,) = _panels(1, 3.3)
    kinds = (("", _GREY), ("PCA-", _BLUE))
    _mean_bars(axes, study, "accuracy", [(p + n, p + n, colour) for n in pca.LEARNERS for p, colour in kinds])
    yield _finish_chart(canvas, "Measured accuracy without and with PCA, as the study charts it.")

    canvas, panels = _panels(len(pca.LEARNERS), 3.2, sharex=True)
    for axes, (learner, accuracies) in zip(panels, study.sign_spread.items(), strict=True):
        (plain,), (printed,) = (_figures(study, prefix + learner, "accuracy") for prefix, _ in kinds)
        counts = Counter(accuracies)
        axes.bar(list(counts), list(counts.values()), 0.7, color=_BLUE, label="with PCA and random signs")
        axes.axvline(plain.measured, color=_GREY, linestyle="--", label="without PCA")
        axes.axvline(float(printed.published or "nan"), color="black", label="published, with PCA")
        axes.set(title=learner, xlabel=_UNITS["accuracy"])
    panels[0].set_ylabel("choices of signs")
    yield _finish_chart(canvas, "The same split and the same components. Only their arbitrary signs change.")


def _rmpod_charts(study: Study) -> Iterator[Chart]:
    groups = ((rmpod.LEARNERS, _GREY), (rmpod.LEAKY, _RED), (rmpod.HONEST, _BLUE), (rmpod.DESCRIBED, _GREEN))
    bars = [(method, rmpod.heading_of(method), colour) for methods, colour in groups for method in methods]
    canvas, panels = _panels(2, 4.2)
    for axes, metric in zip(panels, _UNITS, strict=True):
        _mean_bars(axes, study, metric, bars)
    yield _finish_chart(canvas, "Measured means over the data sets. The leaky bars never met the hard rows.")

    names = [figure.dataset for figure in _figures(study, "J48", "accuracy")]
    styles = (("J48", "|", "black"), ("leaky", "o", _RED), ("honest", "s", _BLUE), ("described", "^", _GREEN))
    for metric, unit in _UNITS.items():
        canvas, panels = _panels(2, 1.5 + 0.23 * len(names), sharex=True)
        for axes, *methods in zip(panels, rmpod.LEAKY, rmpod.HONEST, rmpod.DESCRIBED, strict=True):
            for method, (label, marker, colour) in zip(["J48", *methods], styles, strict=True):
                values = np.array([figure.measured for figure in _figures(study, method, metric)])
                size, layer = (12, 3) if method == "J48" else (5, 2)
                axes.plot(values, names, marker, color=colour, label=label, ms=size, mew=1.5, zorder=layer)
            axes.set(title=methods[0], xlabel=unit, ylim=(len(names) - 0.4, -0.6))
            axes.set_xscale("log" if metric == "tree_size" else "linear")
            axes.grid(axis="y", color="#e4e7ea")
        yield _finish_chart(canvas, f"Measured {unit.partition(',')[0]} on each data set, beside plain J48.")
