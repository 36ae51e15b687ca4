"""One header for several files: their own labels joined, or the header of another file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.column_matching import places_of
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import ISO_PATTERNS, pattern_slip
from wekabridge.errors import DataError, FormatError, OptionError, did_you_mean
from wekabridge.formats.inference import labels
from wekabridge.formats.inference.building import ColumnRequests, Table, build_dataset
from wekabridge.formats.inference.choices import Choices, as_list, class_among, columns, one_column
from wekabridge.formats.inference.column_types import ColumnTyper, TypeRequest
from wekabridge.formats.inference.conventions import Conventions
from wekabridge.formats.inference.sheet import Sheet
from wekabridge.javalike.dates import check_pattern

Result = tuple[Dataset, tuple[str, ...]]  # with notes on what was decided


def date_patterns_of(choices: Choices, names: Sequence[str]) -> dict[str, str | None]:
    pairs: list[Any] = []
    if isinstance(choices.date, Mapping):
        pairs += choices.date.items()
    else:
        for item in as_list(choices.date):
            has_pattern = isinstance(item, str) and item not in names and "=" in item
            pairs.append(item.rsplit("=", 1) if has_pattern else (item, None))
    for _, pattern in pairs:
        try:
            check_pattern(pattern or "")
        except DataError as error:
            raise OptionError(f"{pattern} is not a date pattern: {error}.") from None
        if slip := pattern_slip(pattern or ""):
            raise OptionError(f"in the date pattern {pattern}, {slip}")
    patterns: dict[str, str | None] = {}
    for given, pattern in pairs:
        for name in columns(given, names):
            if patterns.setdefault(name, pattern) != pattern:
                raise OptionError(f"--date is given twice for {name}. Give it one pattern.")
    return patterns


def requests_under(
    header: Dataset, places: Sequence[int | None], names: list[str], choices: Choices
) -> ColumnRequests:
    """For each attribute of a header, its place, and what the column there is to be."""
    patterns, numeric = date_patterns_of(choices, names), columns(choices.numeric, names, optional=True)
    requests = []
    for at, (place, attribute) in enumerate(zip(places, header.attributes, strict=True)):
        name = None if place is None else names[place]
        pattern, is_class = patterns.get(name or ""), at == header.class_index
        requests.append((place, TypeRequest(attribute.type, pattern, attribute, is_class, name in numeric)))
    return requests


def _requests(table: Table, choices: Choices) -> dict[str, TypeRequest]:
    """What the user wants of each column that is kept."""
    names = table.names
    dropped = set(columns(choices.drop, names))
    requests = {name: TypeRequest() for name in names if name not in dropped}
    own = [] if isinstance(table, Sheet) else [table.class_attribute.name, *table.targets]
    given = choices.class_attribute
    given = next((name for name in own if name in requests), None) if given is None else given
    target = class_among(names, dropped, given)
    patterns = date_patterns_of(choices, names)
    chosen = {kind: columns(getattr(choices, kind), names) for kind in ("nominal", "string", "numeric")}
    for kind, named in (chosen | {"date": list(patterns)}).items():
        for name in requests.keys() & named:
            if requests[name].type:
                raise OptionError(f"{name} cannot be both {requests[name].type} and {kind}.")
            requests[name] = TypeRequest(kind, patterns.get(name), said_numeric=kind == "numeric")
    return requests | {target: requests[target]._replace(is_class=True)}


def _type_columns(
    table: Table, source: str, requests: ColumnRequests, choices: Choices, together: Conventions | None
) -> Result:
    sheet = table if isinstance(table, Sheet) else None
    typer = ColumnTyper(source, sheet, choices.marks, choices.decimal, together)
    data = build_dataset(table, requests, typer)
    return data, (*(sheet.notes if sheet else ()), *typer.notes)


def _request_for(attribute: Attribute, is_class: bool) -> TypeRequest:
    return TypeRequest(attribute.type, None, attribute, is_class)


def _places_under(header: Dataset, table: Table, choices: Choices) -> list[int | None]:
    """By name, or by position if only one of the two has names."""
    unnamed = isinstance(table, Sheet) and not table.named
    places, dropped = places_of(header.names, table.names), columns(choices.drop, table.names, optional=True)
    free: list[int | None] = [at for at, name in enumerate(table.names) if name not in dropped]
    if unnamed == (header.origin.column_names == "none") or any(place is not None for place in places):
        return places
    if len(free) == len(places) - 1:
        free.insert(header.class_index, None)
    return free if len(free) == len(places) else places


def type_like_header(
    table: Table, source: str, choices: Choices, header: Dataset, together: Sequence[Table] = ()
) -> Result:
    """A table under another's header, and read as that one was. It may lack the class."""
    names, wanted, places = table.names, header.names, _places_under(header, table, choices)
    if (given := choices.class_attribute) is not None:
        header = header.with_class(one_column(given if given in wanted else one_column(given, names), wanted))
    target = header.class_index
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
    requests = requests_under(header, places, names, choices)
    choices = replace(choices, missing=list(dict.fromkeys([*header.origin.missing, *choices.marks])))
    conventions = Conventions(together, header.origin.decimal_comma)
    data, notes = _type_columns(table, source, requests, choices, conventions)
    if data.origin.decimal_comma and header.origin.assumed_point and not choices.decimal:
        cause = "it has decimal commas, but in the file that gave the header 1.500 was read as 1.5."
        raise FormatError(f"{cause} Give --decimal , for both, or convert each by itself.", source)
    return data, notes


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


def _join_attributes(attributes: Sequence[Attribute]) -> Attribute:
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
    requests, names = _requests(first, choices), table.names
    places = places_of(list(requests), names)
    used = {names[place] for place in places if place is not None}
    lacking = [request for place, request in zip(places, requests.values(), strict=True) if place is None]
    return bool(used) and all(r.is_class for r in lacking) and set(names) - used <= set(first.names)


def type_together(
    tables: Sequence[tuple[Table, str]], choices: Choices, together: Conventions | None = None
) -> list[Result]:
    """Tables with the columns of the first, in any order, under one header. Later ones may lack the class."""
    by_name = _requests(tables[0][0], choices)
    names, wanted = list(by_name), list(by_name.values())
    target = next(at for at, request in enumerate(wanted) if request.is_class)

    def type_table(table: Table, source: str) -> Result:
        requests = [
            (place, request if place is not None else _request_for(Attribute(name), True))
            for name, place, request in zip(names, places_of(names, table.names), wanted, strict=True)
        ]
        return _type_columns(table, source, requests, choices, together)

    results = [type_table(*tables[0])]
    if len(tables) == 1:
        return results
    # A few test rows cannot tell whether the class is a quantity.
    wanted[target] = wanted[target]._replace(type=results[0][0].class_attribute.type)
    results += [type_table(*table) for table in tables[1:]]
    if common := _common_types([data for data, _ in results]):
        wanted = [request._replace(type=common.get(at, request.type)) for at, request in enumerate(wanted)]
        results = [type_table(*table) for table in tables]
    header = [
        _join_attributes(
            [data.attributes[at] for data, _ in results if data.attributes[at].type == attribute.type]
        )
        for at, attribute in enumerate(results[0][0].attributes)
    ]
    if any("NA" in attribute.values for attribute in header):  # where it is a code, it is one in every file
        wanted = [
            request._replace(type=a.type, attribute=a) for request, a in zip(wanted, header, strict=True)
        ]
        results = [type_table(*table) for table in tables]
    joint = tuple(note for a in header for note in labels.twins_notes(a))
    results[-1] = results[-1][0], tuple(dict.fromkeys(results[-1][1] + joint))
    requests = [(at, _request_for(attribute, at == target)) for at, attribute in enumerate(header)]
    return [
        (_type_columns(data, source, requests, Choices(), None)[0], notes)
        for (data, notes), (_, source) in zip(results, tables, strict=True)
    ]
