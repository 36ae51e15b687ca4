from pathlib import Path

import pytest

from tests.formats.saving import read_file, write_file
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


def test_a_data_file_alone_is_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"x\.names: .* name it \.csv"):
        c45.read(b"1,2\n", str(tmp_path / "x.data"), None)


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
