"""A file's rows under the header of a model, which is less strict than `like`.

Other columns are ignored, the class need not be there, and a label that the header lacks is missing.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.columns import looked_up
from wekabridge.data.dataset import Dataset
from wekabridge.data.from_frames import Encoded
from wekabridge.data.tables import default_names
from wekabridge.errors import FormatError, OptionError, did_you_mean
from wekabridge.formats.tabular import labels, marks
from wekabridge.formats.tabular.arrow import Levels, Texts, among, selected, trimmed
from wekabridge.formats.tabular.building import Table, built, names_in
from wekabridge.formats.tabular.choices import Choices, Columns, columns, listed
from wekabridge.formats.tabular.headers import date_patterns_of, places_of
from wekabridge.formats.tabular.sheet import Sheet, clean
from wekabridge.formats.tabular.typist import Typist, Wish


@dataclass(frozen=True)
class NewRows:
    data: Dataset  # under the header, with the class missing
    places: list[int | None]  # of the header's attributes in the file
    unseen: dict[str, Counter[str]]  # by attribute: how many rows hold each label that the header lacks
    notes: tuple[str, ...]


class _Lenient(Typist):
    unseen: dict[str, Counter[str]]

    def declared_labels(self, levels: Levels, attribute: Attribute) -> Encoded:
        texts = levels.texts.to_pylist()
        codes = labels.codes_among(texts, attribute.values)
        if -1 in codes:
            counts = np.bincount(levels.codes[levels.codes >= 0], minlength=len(texts)).tolist()
            codes = self._in_any_case(texts, codes, attribute)
            strangers = zip(texts, codes, counts, strict=True)
            if unseen := Counter({text: count for text, code, count in strangers if code < 0 and count}):
                self.unseen[attribute.name] = unseen
        return Encoded(attribute, looked_up(levels.codes, [np.nan if code < 0 else code for code in codes]))

    def _in_any_case(self, texts: list[str], codes: list[int], attribute: Attribute) -> list[int]:
        """A word that differs from one label only in letter case is that label. A lone letter is not."""
        folded: dict[str, int] = {}
        for code, label in enumerate(attribute.values):
            folded[label.casefold()] = -1 if label.casefold() in folded or len(label) < 2 else code
        found = [
            folded.get(clean(t).casefold(), -1) if c < 0 else c for t, c in zip(texts, codes, strict=True)
        ]
        for text, code in [(t, new) for t, old, new in zip(texts, codes, found, strict=True) if old != new][
            :1
        ]:
            self.notes.append(f"{text!r} in {attribute.name} is taken as {attribute.values[code]!r}.")
        return found


def _may_be_class(column: Texts, target: Attribute) -> bool:
    distinct = trimmed(Levels.of(column).texts)
    texts = selected(distinct, ~among(distinct, marks.for_text(None))).to_pylist()
    return not (target.values and texts) or max(labels.codes_among(texts, target.values)) >= 0


def _found(table: Table, source: str, choices: Choices, header: Dataset) -> list[int | None]:
    """Where each attribute is. Columns go by position only if the file or the model has no names."""
    names, wanted, target = names_in(table), names_in(header), header.class_index
    place_of = {name: place for place, name in enumerate(names)}
    dropped = {place_of[name] for name in columns(choices.drop, names, optional=True)}
    places, features = places_of(wanted, names), wanted[:target] + wanted[target + 1 :]
    places = [None if place in dropped else place for place in places]
    lacking = [wanted[at] for at, place in enumerate(places) if place is None and at != target]
    bare = isinstance(table, Sheet) and choices.header_row == 0
    if bare or (features and lacking == features == default_names(len(features))):
        free = [p for p in range(len(names)) if p not in dropped and (bare or p != places[target])]
        if len(free) == len(features):
            return [*free[:target], None, *free[target:]]
        with_class = bare and len(free) == len(wanted)
        if with_class and _may_be_class(cast(Sheet, table).columns[free[target]], header.class_attribute):
            return [*free]
        cause = f"with no names to go by, it must have just the model's {len(features)} columns"
        raise FormatError(f"{cause}, but it has {len(free)}. Give any others to --drop.", source)
    if lacking:
        spare = [names[place] for place in sorted(set(range(len(names))) - set(places) - dropped)]
        others = f" Nor is there {', '.join(map(repr, lacking[1:6]))}{', ...' * (len(lacking) > 6)}."
        cause = f"there is no column '{lacking[0]}', which the model was trained on."
        raise FormatError(cause + did_you_mean(lacking[0], spare) + others * (len(lacking) > 1), source)
    return places


def _typist(table: Table, source: str, choices: Choices) -> _Lenient:
    missing = None if choices.missing is None else [str(mark) for mark in listed(choices.missing)]
    typist = _Lenient(source, table if isinstance(table, Sheet) else None, missing, choices.decimal, set())
    typist.unseen = {}
    return typist


def new_rows(table: Table, source: str, choices: Choices, header: Dataset) -> NewRows:
    names, places = names_in(table), _found(table, source, choices, header)
    patterns, typist = date_patterns_of(choices, names), _typist(table, source, choices)
    plan = [
        (None, Wish(a.type, None, a, True))
        if place is None or at == header.class_index
        else (place, Wish(a.type, patterns.get(names[place]), a))
        for at, (place, a) in enumerate(zip(places, header.attributes, strict=True))
    ]
    data = built(table, plan, typist)
    notes = (*(table.notes if isinstance(table, Sheet) else ()), *typist.notes)
    return NewRows(data, places, typist.unseen, notes)


def passed_through(
    table: Table, source: str, choices: Choices, rows: NewRows, keep: Columns
) -> list[Encoded]:
    """Columns as the file has them. Text stays text, unless the model or the user gives it a type."""
    names = names_in(table)
    place_of = {name: place for place, name in enumerate(names)}
    kept = [place_of[name] for name in dict.fromkeys(columns(keep, names))]
    if not isinstance(table, Sheet):
        if both := {names[place] for place in kept} & set(columns(choices.drop, names, optional=True)):
            raise OptionError(f"{min(both)} cannot be both kept and dropped in this format.")
        return [
            Encoded(replace(table.attributes[p], weight=1), table.column(p), table.pools.get(p)) for p in kept
        ]
    read = {place: at for at, place in enumerate(rows.places) if at != rows.data.class_index}
    wishes = {
        name: Wish(kind) for kind in ("nominal", "numeric") for name in columns(getattr(choices, kind), names)
    }
    wishes |= {name: Wish("date", pattern) for name, pattern in date_patterns_of(choices, names).items()}

    def column(place: int) -> Encoded:
        name, texts, true_numbers = (
            names[place],
            table.columns[place],
            any(table.true_numbers[place : place + 1]),
        )
        if place in read and (known := rows.data.attributes[read[place]]).type in ("numeric", "date"):
            return Encoded(replace(known, name=name, weight=1), rows.data.column(read[place]))
        if name in wishes or true_numbers:
            return _typist(table, source, choices).from_texts(
                name, texts, wishes.get(name, Wish()), true_numbers
            )
        levels = Levels.of(texts)
        return labels.strings(name, levels.keeping(~among(trimmed(levels.texts), [""])))

    return [column(place) for place in kept]
