from pathlib import Path

import pytest

import wekabridge as wb
from tests.support.saving import read_file, write_file
from wekabridge.errors import DataError, FormatError
from wekabridge.formats import arff, c45
from wekabridge.jvm.tables import read_with_weka

NAMES = "yes, no.\nage: continuous.\nkind: a b, c.\n"


@pytest.fixture
def saved(tmp_path):
    def save(names, rows):
        (tmp_path / "x.names").write_bytes(names.encode())
        (tmp_path / "x.data").write_bytes(rows.encode())
        return tmp_path / "x.data"

    return save


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_as_people_write_them_are_read(saved, ending):
    names = "\ufeff| about\n>50K, <=50K. | the class\n\nage:\tCONTINUOUS.\nid: ignore.\n"
    names += "kind: a b,\n 'c, d'.\nk: discrete 9\n"
    rows = "| a note\n1.5, 7, a b, z, >50K.\n\n?,it's,'c, d',y,<=50K | why\n"
    data = read_file(c45, saved(names.replace("\n", ending), rows.replace("\n", ending)))
    assert (data.relation, [a.name for a in data.attributes]) == ("x", ["age", "kind", "k", "Class"])
    assert data.rows() == [[1.5, "a b", "z", ">50K"], [None, "c, d", "y", "<=50K"]]


@pytest.mark.weka
def test_a_first_line_that_names_an_attribute_makes_it_the_class_as_in_weka(saved):
    path = saved("price.\nprice: continuous.\nkind: a, b.\n", "2.5,b\n")
    ours, theirs = read_file(c45, path), read_with_weka(path)
    assert (ours.attributes, ours.rows(), ours.class_index) == (theirs.attributes, theirs.rows(), 0)
    assert theirs.class_index == 0


@pytest.mark.parametrize(
    ("names", "rows", "place", "words"),
    [
        (NAMES, "1,c,no\n1,c\n", "x.data:2", "expected 3 values"),
        (NAMES, "| note\n1,C,no\n", "x.data:2", "Did you mean 'c'?"),
        (NAMES + "1. Title of the data\n", "", "x.names:4", "only a description"),
        (NAMES + "k: a, a.\n", "", "x.names:4", "same label twice"),
        (NAMES + "age: continuous.\n", "", "x.names", "named 'age'"),
        ("age: continuous.\n", "", "x.names:1", "class come first"),
        ("| nothing\n", "", "x.names", "declares nothing"),
    ],
)
def test_a_fault_is_located_in_the_right_file(saved, names, rows, place, words):
    with pytest.raises(FormatError) as caught:
        read_file(c45, saved(names, rows))
    assert f"{place}: " in str(caught.value)
    assert words in caught.value.cause


def test_a_names_file_alone_is_explained(tmp_path):
    (tmp_path / "x.names").write_text("a, b.\nx: continuous.\n")
    with pytest.raises(FileNotFoundError, match=r"x\.data: .* needs both files"):
        wb.read(tmp_path / "x.names")


@pytest.mark.parametrize(
    "names",
    [
        None,
        b"1. Title: Moths\n\n2. Attributes: span, colour, and whether it flies\n",
        b"Moths of Z\xfcrich\n\nCollected in 1990, by night.\nSources: none\nSee the paper.\n",
    ],
)
def test_rows_with_no_declarations_are_read_as_csv(tmp_path, names):
    if names:
        (tmp_path / "x.names").write_bytes(names)
    (tmp_path / "x.data").write_text("2.5,grey,no\n4.5,brown,yes\n3.5,grey,yes\n")
    with pytest.warns(wb.DataWarning, match="read as CSV, since x.names"):
        assert wb.read(tmp_path / "x.data").rows()[0] == [2.5, "grey", "no"]


def test_a_faulty_names_file_is_not_taken_for_prose(tmp_path):
    (tmp_path / "x.names").write_text("a, b.\nx: continuous.\ny continuous.\nz: p, q.\n")
    (tmp_path / "x.data").write_text("1,2,p,a\n")
    with pytest.raises(wb.FormatError, match=r"x\.names:3"):
        wb.read(tmp_path / "x.data")


def test_a_test_file_has_the_names_of_its_data_file(tmp_path):
    (tmp_path / "x.names").write_bytes(b"| Z\xfcrich\nyes, no.\nspan: continuous.\n")
    (tmp_path / "x.data").write_text("1,no\n")
    (tmp_path / "x.test").write_text("|1x3 Cross validator\n2, no.\n9, yes.\n")
    train, test = wb.convert([tmp_path / "x.data", tmp_path / "x.test"], to="arff")
    assert (train.target.name, test.target.name) == ("x.arff", "x.test.arff")
    assert (test.data.attributes, test.data.rows()) == (train.data.attributes, [[2, "no"], [9, "yes"]])


def test_a_backslash_makes_a_separator_plain(tmp_path):
    (tmp_path / "x.names").write_text("a\\,b, c\\|d.\nat\\:home: Inc\\., C\\new.\n")
    (tmp_path / "x.data").write_text("Inc\\.,a\\,b\nC\\new,c\\|d.\n")
    data = wb.read(tmp_path / "x.data")
    assert (data.names[0], data.rows()) == ("at:home", [["Inc.", "a,b"], ["C\\new", "c|d"]])


@pytest.mark.parametrize(
    ("names", "rows"), [("a.data.names", "a.data.data"), ("A.NAMES", "A.DATA"), ("a.names.gz", "a.data.gz")]
)
def test_either_name_gives_both(names, rows):
    assert c45.pair(Path(names)) == c45.pair(Path(rows)) == (Path(names), Path(rows))


@pytest.mark.weka
def test_labels_that_c45_cannot_spell_stay_distinct(tmp_path):
    header = "@relation r\n@attribute k {Ignored,'a,b',a_b,'a:b',end.}\n@attribute c {x,y}\n@data\n"
    data = arff.loads(header + "'a:b',y")
    assert set(c45.losses(data)) == {"labels"}
    back = read_with_weka(write_file(c45, data, tmp_path / "x.names"))
    assert back.attributes[0].values == ("_Ignored", "a_b_2", "a_b", "a_b_3", "end_")
    assert back.rows() == [["a_b_3", "y"]]


def test_a_class_of_strings_is_refused():
    with pytest.raises(DataError, match="choose another class"):
        c45.losses(arff.loads("@relation r\n@attribute n real\n@attribute s string\n@data\n"))
