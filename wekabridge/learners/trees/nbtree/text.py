"""The printed table of a leaf's naive Bayes model."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import double_text
from wekabridge.learners.trees.nbtree.bayes import Bayes

Rounding = Callable[[float, int], str]


def _bin_labels(attribute: Attribute, cuts: Sequence[float], rounded: Rounding) -> Sequence[str]:
    if attribute.type == "nominal":
        return attribute.values
    if not cuts:
        return ["'All'"]
    ends = ["-inf", *(rounded(cut, 6) for cut in cuts)]
    return [*(f"'({low}-{high}]'" for low, high in pairwise(ends)), f"'({ends[-1]}-inf)'"]


def bayes_table(bayes: Bayes, node: int, header: Dataset, rounded: Rounding) -> str:
    starts, classes = bayes.starts[node * len(header.attributes) :], header.class_attribute.values
    blocks = []  # an attribute's name, and its lines as a label and cells
    for index, attribute in enumerate(header.attributes):
        counts = bayes.counts[starts[index] : starts[index + 1]]
        if index == header.class_index:
            priors = [f"({rounded(prior, 2)})" for prior in counts[0] / counts[1]]
            continue
        labels = _bin_labels(attribute, bayes.cuts[starts[index] : starts[index + 1] - 2].tolist(), rounded)
        cells = ([double_text(count) for count in line] for line in counts.tolist())
        blocks.append((attribute.name, list(zip([*labels, "[total]"], cells, strict=True))))

    lines = [line for _, block in blocks for line in block]
    left = 2 + max([12, *(len(name) for name, _ in blocks), *(len(label) + 2 for label, _ in lines)])
    width = 1 + max(map(len, [*classes, *priors, *(cell for _, cells in lines for cell in cells)]))

    def row(start: str, cells: Iterable[str]) -> str:
        return start + "".join(cell.rjust(width) for cell in cells) + "\n"

    text = f"Naive Bayes Classifier\n\n{'Class':>{left + width}}\n"
    text += row("Attribute".ljust(left), classes) + row(" " * left, priors)
    text += "=" * (left + len(classes) * width + 1) + "\n"
    for name, block in blocks:
        text += f"{name}\n{''.join(row(f'  {label}'.ljust(left + 1), cells) for label, cells in block)}\n"
    return text
