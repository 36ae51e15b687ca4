"""Data with several targets, which MEKA declares in the relation's name.

In `tunes: -C 2` the first two attributes are targets, and with `-C -2` the last two. One is the class. The
others are no inputs, since they would give it away and are unknown for new rows.
"""

import re
from collections.abc import Collection, Sequence

_DECLARATION = re.compile(r"(?P<name>[^:]*):\s*(?P<before>(?:-.*?\s)??)-C\s+(?P<count>-?[1-9]\d{0,8})(?!\S)")


def target_columns(relation: str, width: int) -> range:
    """The places of the targets that a relation's name declares."""
    declaration = _DECLARATION.match(relation)
    count = int(declaration["count"]) if declaration else 0
    if abs(count) > width:
        return range(0)
    return range(count) if count >= 0 else range(width + count, width)


def declaring(relation: str, names: Sequence[str], targets: Collection[str]) -> str:
    """The relation's name for a table of these columns, of which those among `targets` are targets."""
    declaration = _DECLARATION.match(relation)
    places = [place for place, name in enumerate(names) if name in targets]
    if not declaration or places == list(target_columns(relation, len(names))) != []:
        return relation
    before, after = relation[: declaration.start("count")], relation[declaration.end() :]
    if places and places[-1] == len(places) - 1:
        return f"{before}{len(places)}{after}"
    if places and places[0] == len(names) - len(places):
        return f"{before}{-len(places)}{after}"
    return declaration["name"]
