"""Random data sets, and what it takes for two to be the same."""

import math

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute
from wekabridge.data.dataset import Dataset

EVERY_TYPE = ("numeric", "nominal", "string", "date", "relational")

awkward_texts = st.one_of(
    st.text("ab ?,'\"\\%{}\n\r\t\x00\x1e07@é\xa0\u2028🍐", max_size=5),
    st.text(max_size=4),
    st.sampled_from(["?", "", "@data", "1.0", "NaN"]),
)
_NUMBERS = st.one_of(st.just(0.0), st.floats(), st.integers(-9999, 9999).map(lambda n: n / 100))
_DATES = st.one_of(st.just(0), st.integers(-(10**13), 10**14), st.integers(0, 10**9).map(lambda s: s * 1000))
_WEIGHTS = st.sampled_from([1.0, 1.0, 0.0, 2.5, 1 / 3, 1e-9])


@st.composite
def headers(draw, types, names, weighted, depth=0):
    attributes = []
    for name in draw(st.lists(names, min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from([t for t in types if t != "relational" or depth < 2]))
        fields = {"weight": draw(_WEIGHTS) if weighted else 1.0}
        if kind == "nominal":
            fields["values"] = draw(st.lists(awkward_texts, min_size=1, max_size=4, unique=True))
        elif kind == "date":
            fields["date_format"] = draw(
                st.sampled_from([DEFAULT_DATE_FORMAT + ".SSS", "d MMM yyyy H:m:s S"])
            )
        elif kind == "relational":
            fields["attributes"] = draw(headers(types, names, weighted, depth + 1))
        attributes.append(Attribute(name, kind, **fields))
    return attributes


@st.composite
def tables(draw, relation, attributes, weighted, sparse):
    def several(strategy, count):
        return draw(st.lists(strategy, min_size=count, max_size=count))

    n_rows = draw(st.integers(0, 4))
    pools, cells = {}, np.empty((n_rows, len(attributes)))
    for column, attribute in enumerate(attributes):
        if attribute.type == "string":
            pools[column] = draw(st.lists(awkward_texts, min_size=1, max_size=3, unique=True))
        elif attribute.type == "relational":
            pools[column] = several(tables(attribute.name, attribute.attributes, weighted, sparse), 2)
        size = len(pools.get(column, attribute.values))
        present = st.integers(0, size - 1) if size else _DATES if attribute.type == "date" else _NUMBERS
        cells[:, column] = several(st.one_of(present, present, st.just(math.nan)), n_rows)
    share = st.sampled_from([st.just(False), st.just(True), st.booleans()] if sparse else [st.just(False)])
    sparse_rows = np.array(several(draw(share), n_rows), bool)
    cells[sparse_rows[:, None] & (cells == 0)] = 0  # a sparse row has no -0
    return Dataset(
        relation,
        attributes,
        csr_array(cells) if sparse and draw(st.booleans()) else cells,
        weights=np.array(several(_WEIGHTS, n_rows)) if weighted else None,
        pools=pools,
        sparse_rows=sparse_rows,
    )


@st.composite
def datasets(draw, types=EVERY_TYPE, names=awkward_texts, weighted=True, sparse=True):
    return draw(tables(draw(names), draw(headers(types, names, weighted)), weighted, sparse))


def contents(data):
    """The rows, weights and row forms, down into the bags, in a form that tells 0 from -0."""

    def cell(column, value):
        if math.isnan(value) or column not in data.pools:
            return repr(value)
        entry = data.pools[column][int(value)]
        return entry if isinstance(entry, str) else contents(entry)

    rows = [[cell(*pair) for pair in enumerate(row)] for row in data.matrix.tolist()]
    return rows, data.weights.tolist(), data.sparse_rows.tolist()


def assert_same(actual, expected):
    assert (actual.relation, actual.attributes) == (expected.relation, expected.attributes)
    assert contents(actual) == contents(expected)


def has_question_mark(data):
    entries = [entry for pool in data.pools.values() for entry in pool]
    return any(e.strip() == "?" if isinstance(e, str) else has_question_mark(e) for e in entries)
