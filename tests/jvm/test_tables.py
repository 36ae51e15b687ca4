import numpy as np
import pytest
from scipy.sparse import csr_array

from tests.support.live import ask
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaError
from wekabridge.jvm.schemes import weka_for
from wekabridge.jvm.tables import read_with_weka

pytestmark = pytest.mark.weka

HARD_NUMBERS = [-0.0, 5e-324, 1.7976931348623157e308, 0.1 + 0.2, np.inf, np.nan]


@pytest.fixture(params=["J48", pytest.param("SimpleCart", marks=pytest.mark.weka("SimpleCart"))])
def weka(request):
    return weka_for(f"weka.classifiers.trees.{request.param}")


def every_type():
    inner = (Attribute("word", "string"), Attribute("size"))
    bags = [
        Dataset(
            "bag", inner, np.array([[1, 0.5], [0, 2]]), pools={0: ["one", "two"]}, weights=np.array([1, 3.0])
        ),
        Dataset("bag", inner, np.empty((0, 2)), pools={0: []}),
    ]
    attributes = [
        Attribute("größe", weight=0.25),
        Attribute("kind", "nominal", ("z", "", "日本 😀", "?")),
        Attribute("note", "string"),
        Attribute("day", "date", date_format="yyyy-MM-dd HH"),
        Attribute("bag", "relational", attributes=inner),
    ]
    cells = np.array([[1.5, 2, 3, 86_400_000, 1], [np.nan] * 5, [-2, 0, 1, -3_600_000, 0], [0, 3, 2, 0, 0]])
    pools = {2: ["unused", "same", "same", "a\nb\0" + "c" * 300], 4: bags}
    return Dataset(
        "all types", attributes, cells, pools=pools, class_index=1, weights=np.array([1, 0, 0.1, 7])
    )


def test_every_type_arrives_as_it_was(weka):
    data = every_type()
    back = ask("round_trip", data, weka=weka)
    assert (back.relation, back.attributes, back.class_index) == (data.relation, data.attributes, 1)
    assert back.rows() == data.rows()
    assert back.weights.tolist() == data.weights.tolist()
    assert back.pools[4][0].weights.tolist() == [1, 3]


@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray])
def test_numbers_keep_every_bit(weka, layout):
    cells = layout(np.column_stack([HARD_NUMBERS, HARD_NUMBERS[::-1]]))
    back = ask("round_trip", Dataset("numbers", [*map(Attribute, "xy")], cells), weka=weka)
    assert back.cells.tobytes() == cells.tobytes()


def test_a_table_may_have_no_rows(weka):
    assert ask("round_trip", every_type().header(), weka=weka).cells.shape == (0, 5)


@pytest.mark.parametrize("storage", [np.array, csr_array])
def test_marked_rows_become_sparse(weka, storage):
    cells = storage(np.array([[0, 2, 0], [0, 0, 3], [np.nan, 0, 0]]))
    data = Dataset("rows", [*map(Attribute, "xyz")], cells, sparse_rows=np.array([True, False, True]))
    assert ask("table_text", data, weka=weka).endswith("@data\n{1 2}\n0,0,3\n{0 ?}")


def test_dates_are_in_utc_whatever_the_users_zone(monkeypatch, fresh_workers):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    data = Dataset("times", [Attribute("at", "date")], np.zeros((1, 1)))
    assert ask("table_text", data).endswith("1970-01-01T00:00:00")


def test_wekas_loader_gives_exact_values(tmp_path, monkeypatch):
    lines = [
        "@relation r",
        "@attribute x numeric",
        "@attribute é {b,a}",
        "@data",
        "0.1234567890123,a,{2}",
        "{0 3}",
    ]
    (tmp_path / "small.arff").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    data = read_with_weka("small.arff")
    assert data.attributes == (Attribute("x"), Attribute("é", "nominal", ("b", "a")))
    assert data.rows() == [[0.1234567890123, "a"], [3, "b"]]
    assert (data.weights.tolist(), data.sparse_rows.tolist()) == ([2, 1], [False, True])


@pytest.mark.parametrize(
    ("name", "message"),
    [("bad.arff", "number expected.*line 4"), ("bad.zzz", "no loader"), ("none.arff", "no such file")],
)
def test_a_file_that_weka_cannot_read_is_an_error(tmp_path, name, message):
    for written in ("bad.arff", "bad.zzz"):
        (tmp_path / written).write_text("@relation r\n@attribute x numeric\n@data\nword\n")
    with pytest.raises(WekaError, match=message):
        read_with_weka(tmp_path / name)
