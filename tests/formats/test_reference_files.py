import json
from datetime import datetime

import pytest

from tests.support.strategies import assert_same
from wekabridge.errors import FormatError
from wekabridge.formats.examples import example, example_names
from wekabridge.formats.registry import read, write
from wekabridge.jvm.tables import read_with_weka


def cases(shared, key):
    folder = shared / "arff-cases"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    found = {folder / name: case for name, case in expected.items() if key in case}
    assert len(found) >= 15
    return found.items()


def as_json(cell):
    if isinstance(cell, list):
        return [as_json(item) for item in cell]
    return (
        cell.isoformat(timespec="milliseconds").removesuffix(".000") if isinstance(cell, datetime) else cell
    )


def test_readable_cases_give_wekas_values(shared):
    for path, case in cases(shared, "rows"):
        data = read(path, encoding=case.get("encoding"))
        declared = [(a["name"], a["type"], tuple(a.get("values", ()))) for a in case["attributes"]]
        assert data.relation == case["relation"], path.name
        assert [(a.name, a.type, a.values) for a in data.attributes] == declared, path.name
        assert as_json(data.rows()) == case["rows"], path.name
        assert data.weights.tolist() == case["weights"], path.name


def test_broken_cases_are_refused_at_the_right_line(shared):
    for path, case in cases(shared, "error_line"):
        with pytest.raises(FormatError) as caught:
            read(path)
        assert str(caught.value).startswith(f"{path}:{case['error_line']}: ")


@pytest.mark.weka
def test_weka_reads_every_case_once_it_is_rewritten(shared, tmp_path):
    for path, case in cases(shared, "rows"):
        data = read(path, encoding=case.get("encoding"))
        write(data, tmp_path / path.name)
        assert_same(read_with_weka(tmp_path / path.name), read(tmp_path / path.name))
        assert read(tmp_path / path.name).rows() == data.rows()


@pytest.mark.weka
def test_uci_sets_are_read_as_weka_reads_them(shared):
    paths = sorted((shared / "data" / "uci").glob("*.arff"))
    assert len(paths) == 24
    for path in paths:
        assert_same(read(path), read_with_weka(path))


@pytest.mark.weka
def test_weka_reads_the_examples_as_they_are_written(tmp_path):
    for name in example_names():
        write(example(name), tmp_path / "data.arff.gz")
        assert_same(read_with_weka(tmp_path / "data.arff.gz"), example(name))
