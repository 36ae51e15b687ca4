"""What the evaluators and searches of subsets share."""

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.options import at_least, columns_option, never, option
from wekabridge.filters.selection.contract import Outcome, SubsetScorer
from wekabridge.javalike.numbers import column_text


def start_option() -> str:
    return columns_option("", "Columns to start from.", "-P", always_shown=never, java="m_startRange")


def threads_option(flag: str, java: str) -> int:
    help = "Threads in real Weka. It changes nothing natively."
    return option(flag, 1, help, java=java, allowed=at_least(1), fuzz=(2,))


def outside_of(members: Ints, inputs: Ints) -> Ints:
    return np.delete(inputs, np.searchsorted(inputs, members))


def changed_subset(members: Ints, column: int) -> Ints:
    """The members with a column taken out if it is one of them, and otherwise put in."""
    return np.array(sorted({*members.tolist()} ^ {column}), np.int64)


def subset_outcome(scorer: SubsetScorer, members: Ints, merit: float, text: str) -> Outcome:
    """`text` is the search's, up to its line on the merit, which is that before the evaluator's additions."""
    columns = scorer.completed(members)
    text += f"\tMerit of best subset found: {column_text(merit, 8, 3)}\n"
    return Outcome(columns, scorer.merits_with(members[:0], columns), text, subset_merit=merit)
