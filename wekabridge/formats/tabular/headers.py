"""One header for several files: their own labels joined, or the header of another file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import ISO_PATTERNS
from wekabridge.errors import DataError, FormatError, OptionError, did_you_mean
from wekabridge.formats.tabular import labels
from wekabridge.formats.tabular.building import Plan, Table, built, names_in
from wekabridge.formats.tabular.choices import Choices, class_among, columns, listed, one_column
from wekabridge.formats.tabular.sheet import Sheet
from wekabridge.formats.tabular.typist import Typist, Wish
from wekabridge.javalike.dates import check_pattern

Result = tuple[Dataset, tuple[str, ...]]  # with notes on what was decided


def date_patterns_of(choices: Choices, names: Sequence[str]) -> dict[str, str | None]:
    pairs = choices.date.items() if isinstance(choices.date, Mapping) else []
    for item in [] if pairs else listed(choices.date):
        named = isinstance(item, str) and item not in names and "=" in item
        pairs = [*pairs, item.rsplit("=", 1) if named else (item, None)]
    for _, pattern in pairs:
        try:
            check_pattern(pattern or "")
        except DataError as error:
            raise OptionError(f"{pattern} is not a date pattern: {error}.") from None
    return {name: pattern for given, pattern in pairs for name in columns(given, names)}


def _wishes(table: Table, choices: Choices) -> dict[str, Wish]:
    """What the user wants of each column that is kept."""
    names, own_class = names_in(table), None if isinstance(table, Sheet) else table.class_attribute.name
    dropped = set(columns(choices.drop, names))
    wishes = {name: Wish() for name in names if name not in dropped}
    given = own_class if choices.class_attribute is None and own_class in wishes else choices.class_attribute
    target = class_among(names, dropped, given)
    patterns = date_patterns_of(choices, names)
    chosen = {kind: columns(getattr(choices, kind), names) for kind in ("nominal", "string", "numeric")}
    for kind, named in (chosen | {"date": list(patterns)}).items():
        for name in wishes.keys() & named:
            if wishes[name].type:
                raise OptionError(f"{name} cannot be both {wishes[name].type} and {kind}.")
            wishes[name] = Wish(kind, patterns.get(name))
    return wishes | {target: wishes[target]._replace(is_class=True)}


def places_of(wanted: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """Where each wanted name is: as it stands, or else in another letter case if that leaves no doubt."""
    exact, asked = {name: place for place, name in enumerate(names)}, set(wanted)
    folded: dict[str, int | None] = {}
    for name in exact.keys() - asked:
        folded[name.casefold()] = None if name.casefold() in folded else exact[name]
    return [exact[name] if name in exact else folded.pop(name.casefold(), None) for name in wanted]


def _typed(table: Table, source: str, plan: Plan, choices: Choices, date_orders: set[str]) -> Result:
    sheet = table if isinstance(table, Sheet) else None
    missing = None if choices.missing is None else [str(mark) for mark in listed(choices.missing)]
    typist = Typist(source, sheet, missing, choices.decimal, date_orders)
    data = built(table, plan, typist)
    return data, (*(sheet.notes if sheet else ()), *typist.notes)


def _fitting(attribute: Attribute, is_class: bool, pattern: str | None = None) -> Wish:
    return Wish(attribute.type, pattern, attribute, is_class)


def fitted(table: Table, source: str, choices: Choices, header: Dataset) -> Result:
    """A table under another's header. It may lack the class, which is then missing."""
    names, wanted = names_in(table), names_in(header)
    places = places_of(wanted, names)
    target = header.class_index
    if choices.class_attribute is not None:
        given = choices.class_attribute
        target = wanted.index(one_column(given if given in wanted else one_column(given, names), wanted))
    used = {names[place] for place in places if place is not None}
    extra = [name for name in names if name not in used]
    for at, place in enumerate(places):
        if place is None and (at != target or len(wanted) == 1):
            cause = f"there is no column '{wanted[at]}', which the header has."
            raise FormatError(cause + did_you_mean(wanted[at], extra), source)
    dropped = set(columns(choices.drop, names, optional=True))
    if unwanted := [name for name in extra if name not in dropped]:
        cause = f"the header has no column '{unwanted[0]}'. To leave it out, give --drop {unwanted[0]!r}."
        raise FormatError(cause, source)
    patterns = date_patterns_of(choices, names)
    plan = [
        (place, _fitting(attribute, at == target, None if place is None else patterns.get(names[place])))
        for at, (place, attribute) in enumerate(zip(places, header.attributes, strict=True))
    ]
    return _typed(table, source, plan, choices, set())


def _common_types(results: Sequence[Dataset]) -> dict[int, str]:
    """The type for each column on which the files differ. Text can hold what the other types hold."""
    common = {}
    for at, attributes in enumerate(zip(*(data.attributes for data in results), strict=True)):
        if len({attribute.type for attribute in attributes}) > 1:
            types = [d.attributes[at].type for d in results if not np.isnan(d.column(at)).all()]
            types = types or [attributes[0].type]
            text = next((kind for kind in types if kind in ("nominal", "string")), "string")
            common[at] = types[0] if len(set(types)) == 1 else text
    return common


def _joined(attributes: Sequence[Attribute]) -> Attribute:
    first = attributes[0]
    patterns = {attribute.date_format for attribute in attributes}
    if len(patterns) > 1:
        pattern = max(patterns, key=len) if patterns <= ISO_PATTERNS.keys() else list(ISO_PATTERNS)[-1]
        return replace(first, date_format=pattern)
    values = list(first.values)
    for other in attributes[1:]:
        codes = labels.codes_among(other.values, values)
        values += [label for label, code in zip(other.values, codes, strict=True) if code < 0]
    return replace(first, values=tuple(values))


def is_like(table: Table, first: Table, choices: Choices) -> bool:
    """Whether a table has the columns that are kept of the first, or all of them but the class."""
    wishes, names = _wishes(first, choices), names_in(table)
    places = places_of(list(wishes), names)
    used = {names[place] for place in places if place is not None}
    lacking = any(
        place is None and not wish.is_class for place, wish in zip(places, wishes.values(), strict=True)
    )
    return bool(used) and not lacking and set(names) - used <= set(names_in(first))


def sharing_a_header(tables: Sequence[tuple[Table, str]], choices: Choices) -> list[Result]:
    """Tables with the columns of the first, in any order, under one header. Later ones may lack the class."""
    wishes = _wishes(tables[0][0], choices)
    names, wanted, orders = list(wishes), list(wishes.values()), set[str]()
    target = next(at for at, wish in enumerate(wanted) if wish.is_class)

    def typed(table: Table, source: str) -> Result:
        plan = [
            (place, wish if place is not None else _fitting(Attribute(name), True))
            for name, place, wish in zip(names, places_of(names, names_in(table)), wanted, strict=True)
        ]
        return _typed(table, source, plan, choices, orders)

    results = [typed(*tables[0])]
    if len(tables) == 1:
        return results
    # A few test rows cannot tell whether the class is a quantity.
    wanted[target] = wanted[target]._replace(type=results[0][0].class_attribute.type)
    results += [typed(*table) for table in tables[1:]]
    if common := _common_types([data for data, _ in results]):
        wanted = [wish._replace(type=common.get(at, wish.type)) for at, wish in enumerate(wanted)]
        results = [typed(*table) for table in tables]
    header = [
        _joined([data.attributes[at] for data, _ in results if data.attributes[at].type == attribute.type])
        for at, attribute in enumerate(results[0][0].attributes)
    ]
    plan = [(at, _fitting(attribute, at == target)) for at, attribute in enumerate(header)]
    return [
        (_typed(data, source, plan, Choices(), orders)[0], notes)
        for (data, notes), (_, source) in zip(results, tables, strict=True)
    ]
