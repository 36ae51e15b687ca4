"""The results as Markdown tables and as a chart."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from compare.speed.targets import Result, Target


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(*cells: str) -> str:
    return f"{line(*cells)}\n{line(*['---'] * len(cells))}"


def _times(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 15 else 1 if ratio >= 2 else 2}f}x"


DETAIL_HEADING = heading("Work", "Case", "Ours", "Peer", "Peer's", "Ratio", "Same as Weka")


def detail(result: Result) -> str:
    target, same = result.target, {None: "", True: "yes", False: "NO"}[result.same]
    costs = f"{result.ours:.3g}", target.peer, f"{result.theirs:.3g}"
    return line(target.work, result.case, *costs, _times(result.ratio), same)


def _by_target(results: Sequence[Result]) -> Iterator[tuple[Target, list[Result]]]:
    for target in Target:
        if own := sorted((result for result in results if result.target is target), key=lambda r: r.ratio):
            yield target, own


def table(results: Sequence[Result]) -> str:
    lines = [heading("Work", "Against", "Goal", "Measured", "Short of the goal")]
    for target, own in _by_target(results):
        measured = " to ".join(dict.fromkeys([_times(own[0].ratio), _times(own[-1].ratio)]))
        short = [f"{r.case} ({_times(r.ratio)})" for r in own if target.goal and r.ratio < target.goal]
        goal = f"{target.goal:.2g}x" if target.goal else ""
        lines.append(line(target.work, target.peer, goal, measured, "; ".join(short)))
    return "\n".join(lines)


def draw(results: Sequence[Result], path: Path) -> None:
    """A dot for each case, and a bar at each goal."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = [(target, own) for target, own in _by_target(results) if target.goal]
    figure = Figure(figsize=(9, 0.3 * len(rows) + 1), layout="constrained")
    axes = figure.subplots()
    for y, (target, own) in enumerate(rows):
        colours = ["#1f6fb2" if result.ratio >= target.goal else "#d9622b" for result in own]
        axes.scatter([result.ratio for result in own], [y] * len(own), s=22, c=colours, zorder=3)
        axes.vlines(target.goal, y - 0.35, y + 0.35, color="black")
    axes.set_yticks(
        range(len(rows)), [f"{t.work.replace('`', '')}, against {t.peer}" for t, _ in rows], size=8
    )
    axes.set(xscale="log", ylim=(len(rows), -1), xlabel="The peer's cost over ours. A bar marks the goal.")
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.grid(alpha=0.3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "speed"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)
