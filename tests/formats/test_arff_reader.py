import math
import random
from datetime import datetime
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import assert_same
from wekabridge.data.attribute import DEEPEST_NESTING
from wekabridge.errors import FormatError
from wekabridge.formats.arff import dumps, loads
from wekabridge.formats.check.problems import check_text
from wekabridge.jvm.tables import read_with_weka

HEADER = "@relation r\n@attribute n numeric\n@attribute c {sunny,'light rain'}\n@data\n"

LOOSE = r"""% a comment, with an apostrophe's risk
  @RELATION "two words"
@attribute n INTEGER [1,9] it's ignored
@attribute 'c c'{x , 'y z' ? '\'q\''} {2}
@attribute s string
@attribute d date 'dd MMM yyyy'
@attribute b relational
  @attribute inner real
  @attribute word string
@end B
@data 2.5,x,plain,'3 feb 2001','1,a\n{1 b},{3}'
,,'1e1' "y z"	'\101\tb%' ? '' % no weight

0x1p-1,'?','?',?,?,{0.5}
{0 -1f, '1' '\'q\'', +2 k, 4 '?,\'c d\''} { NaN }
"""


def column(words, kind="numeric"):
    return loads(f"@relation r\n@attribute a {kind}\n@data\n" + "\n".join(words))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_loose_grammar_is_read(ending):
    data = loads(LOOSE.replace("\n", ending))
    assert data.relation == "two words"
    assert (data.attributes[1].values, data.attributes[1].weight) == (("x", "y z", "?", "'q'"), 2)
    assert data.rows() == [
        [2.5, "x", "plain", datetime(2001, 2, 3), [[1.0, "a"], [0.0, "b"]]],
        [10.0, "y z", "A\tb%", None, []],
        [0.5, "?", "?", None, None],
        [-1.0, "'q'", "k", datetime(1970, 1, 1), [[None, "c d"]]],
    ]
    assert data.weights.tolist() == [1, 1, 0.5, 1]
    assert data.sparse_rows.tolist() == [False, False, False, True]


@pytest.mark.weka
def test_loose_grammar_is_read_as_weka_reads_it(tmp_path):
    (tmp_path / "loose.arff").write_text(LOOSE)
    assert_same(loads(LOOSE), read_with_weka(tmp_path / "loose.arff"))


def test_numbers_round_as_float_does():
    draw = random.Random(1)
    words = ["-0", "0e999", "1e999", "1e-999", "4.9e-324", "18446744073709551616", "0." + "0" * 400 + "1e401"]
    words += [f"{draw.randrange(10 ** draw.randint(1, 22))}e{draw.randint(-350, 320)}" for _ in range(20000)]
    with localcontext(prec=800):
        for _ in range(10000):
            x = draw.random() * 10.0 ** draw.randint(-30, 30)
            tie = (Decimal(x) + Decimal(math.nextafter(x, math.inf))) / 2
            words += [repr(x), f"{tie:.{draw.randint(15, 40)}e}"]
    assert column(words).cells.tobytes() == np.array([float(word) for word in words]).tobytes()


@pytest.mark.parametrize(
    "word", ["1e", "1e+", ".", "-", "1_000", "0x10", "\u0661", "1.2.3", "''", "'?'", "1ff", "inff"]
)
def test_what_java_does_not_take_for_a_number_is_refused(word):
    with pytest.raises(FormatError, match="is not a number"):
        column([word])


def test_pythons_spellings_of_nan_and_infinity_are_read():
    assert column(["nan", "-inf", "INFINITY", "-0x1p9999"]).rows() == [
        [None],
        [-math.inf],
        [math.inf],
        [-math.inf],
    ]


def test_sparse_file_stays_sparse_and_omitted_cells_are_zero():
    data = loads("@relation r\n@attribute n real\n@attribute c {a,b}\n@attribute s string\n@data\n{2 x}\n{}")
    assert data.cells.format == "csr"
    assert data.cells.nnz == 1
    assert data.rows() == [[0.0, "a", "x"], [0.0, "a", ""]]


def test_file_of_many_batches_keeps_its_strings_and_row_forms():
    words = [f"w{i % 90000}" for i in range(200000)]
    data = column([*words, "{0 w7},{2}"], "string")
    assert [row[0] for row in data.rows()] == [*words, "w7"]
    assert len(data.pools[0]) == 90001
    assert (data.sparse_rows.sum(), data.weights.sum()) == (1, 200002)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1,Sunny", "'Sunny' is not a value of c {sunny, light rain}. Did you mean 'sunny'?"),
        ("1,light rain", "Did you mean 'light rain'? It needs its quotes."),
        ("NA,sunny", "A missing value is written ?"),
        ("1;sunny", "not semicolons"),
        ("1,,", "1 value for 2 attributes, so none for c"),
        ("1,sunny,3", "3 values for 2 attributes"),
        ("1,'sunny", "never closes"),
        ("1,'sunny\\", "never closes"),
        ("1,}", "A value with a brace needs quotes"),
        ("1,sunny,{heavy}", "the row weight 'heavy' is not a number"),
        ("1,sunny,{?}", "hold its weight"),
        ("1,sunny,{1} 2", "hold its weight"),
        ("{0 1", "no closing }"),
        ("{0}", "expected a value"),
        ("{0 1} 2", "after the end of a sparse row"),
        ("{-1 1}", "not a sparse index"),
        ("{0 1,0 2}", "must increase"),
        ("{2 1}", "run from 0 to 1"),
        ("{18446744073709551616 1}", "too high"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_faulty_row_is_located_and_explained(row, words, ending):
    with pytest.raises(FormatError) as caught:
        loads((HEADER + "1,sunny\n% note\n" + row).replace("\n", ending), "t.arff")
    assert str(caught.value).startswith("t.arff:7: ")
    assert words in caught.value.cause


def test_first_of_several_faults_is_the_one_reported():
    with pytest.raises(FormatError, match=":5: 'hail'"):
        loads(HEADER + "1,hail\nx,sunny\n1\n")


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("@atribute a real\n@data", 2, "Did you mean '@attribute'?"),
        ("# note", 2, "Comments start with %"),
        ("@data", 2, "expected @attribute"),
        ("@attribute a numerc", 2, "Did you mean 'numeric'?"),
        ("@attribute a\n@data", 2, "the type of 'a'"),
        ("@attribute a real", 2, "ends before @data"),
        ("@attribute a real\n@attribute a real", 3, "declared twice"),
        ("@attribute a {x,'x'}", 2, "declared twice"),
        ("@attribute a {x,\ny}", 2, "no closing }"),
        ("@attribute a numeric {0,1}", 2, "attribute's weight"),
        ("@attribute a date yyyy-MM-ddTHH", 2, "the letter T"),
        ("@attribute a relational\n@attribute b real\n@end c", 4, "'a' after @end"),
        ("@attribute a relational\n@attribute b real\n@end a\n@data\n'1\\n2\\nx'", 6, "in the bag of a: 'x'"),
        ("@attribute a {}\n@data\n{0 ?}\n{}", 5, "has no labels"),
        ("@attribute a relational\n" * 5000, DEEPEST_NESTING + 2, "nested more than"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faulty_declaration_is_located_and_explained(lines, line, words):
    with pytest.raises(FormatError) as caught:
        loads("@relation r\n" + lines)
    assert caught.value.line == line
    assert words in caught.value.cause


@given(st.lists(st.tuples(st.integers(0, len(LOOSE)), st.text("'\"\\{}%,? \n1e", max_size=2)), max_size=3))
def test_damaged_text_is_refused_or_read_consistently(edits):
    text = LOOSE
    for at, insert in edits:
        text = text[:at] + insert + text[at + 1 :]
    try:
        data = loads(text)
    except FormatError as error:
        line, refused = error.line, True
    else:
        line, refused = 1, False
        assert loads(dumps(data)).rows() == data.rows()
    assert 1 <= line <= text.count("\n") + 1
    assert check_text(text.encode(), "t").has("error") == refused
