import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import wekabridge as wb
from tests.support.live import ask
from wekabridge.cli.main import main
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.tables import read_with_weka

TRAIN = "x,colour,y\n" + "1.5,red,1\n2.5,blue,0\n" * 6
TEST = "Y;colour;x\n0;blue;2,5\n1,0;red;1,5\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.csv").write_text(TRAIN)
    Path("test.csv").write_text(TEST)
    Path("new.csv").write_text("x,colour,y\n1.5,red,1\n\n3,green,0\n")

    def run_command(words):
        status = main(words.split())
        return status, *capsys.readouterr()

    return run_command


def test_the_types_are_shown(run):
    status, out, _ = run("convert train.csv train.arff")
    assert status == 0
    assert out.splitlines() == [
        "train.csv -> train.arff: 12 rows, 3 attributes",
        "  x       numeric",
        "  colour  nominal  red, blue",
        "  y       nominal  0, 1  (class)",
    ]
    assert json.loads(run("convert train.csv a.tsv --drop x --json")[1])["files"][0]["class"] == "y"


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx", "parquet", "xrff", "json", "names", "arff.gz"])
def test_every_format_converts_both_ways_and_is_data_to_other_commands(run, extension):
    assert run(f"convert weather a.{extension} --lose-names")[0] == 0
    assert run(f"convert a.{extension} back.arff")[0] == 0
    assert wb.read("back.arff").rows() == wb.example("weather").rows()
    assert json.loads(run(f"info a.{extension} --json")[1])["rows"] == 14


@pytest.mark.weka
def test_files_converted_together_pass_wekas_own_test(run):
    assert run("convert train.csv test.csv new.csv --to arff --out-dir out/arff")[0] == 0
    for name in ("test", "new"):
        files = ["-t", os.path.abspath("out/arff/train.arff"), "-T", os.path.abspath(f"out/arff/{name}.arff")]
        assert "=== Error on test data ===" in ask("command_line", "weka.classifiers.trees.J48", files)
    assert read_with_weka("out/arff/test.arff").rows() == [[2.5, "blue", "0"], [1.5, "red", "1"]]


@pytest.mark.weka
def test_weka_refuses_the_same_files_converted_apart(run):
    run("convert train.csv train.arff")
    run("convert new.csv new.arff")
    files = ["-t", os.path.abspath("train.arff"), "-T", os.path.abspath("new.arff")]
    with pytest.raises(wb.WekaError, match="not compatible"):
        ask("command_line", "weka.classifiers.trees.J48", files)


@pytest.mark.weka
def test_csv_goes_to_and_from_weka(run):
    labels = ["a b", "it's", 'say \\"x\\", 5%', "C:\\\\new", "two\\nlines"]
    rows = "".join(f'{at}.5,"{label}"\n' for at, label in enumerate(labels)) + "?,?\n"
    Path("a.arff").write_text("@relation r\n@attribute 'x 1' real\n@attribute s string\n@data\n" + rows)
    saver = ["java", "-cp", main_weka().jars[0], "weka.core.converters.CSVSaver"]
    subprocess.run([*saver, "-i", "a.arff", "-o", "a.csv"], check=True, capture_output=True, timeout=60)
    assert wb.read("a.csv").rows() == wb.read("a.arff").rows()
    assert wb.read("a.csv").attributes[0].name == "x 1"
    run("convert labor labor.csv")
    assert read_with_weka("labor.csv").rows() == wb.example("labor").rows()


def test_files_that_differ_in_types_or_lack_the_class_still_share_a_header(run):
    Path("a.csv").write_text("id,note,day,y\n12,,25/01/2024,p\n13,,26/01/2024,q\n")
    Path("b.csv").write_text("day,id,note\n01/02/2024 10:00,007,late\n")
    assert run("convert b.csv a.csv train.csv --to parquet")[0] == 0
    a, b = wb.read("a.parquet"), wb.read("b.parquet")
    assert a.attributes == b.attributes
    assert [a.rows()[0][0], *map(str, b.rows()[0])] == ["12", "007", "late", "2024-02-01 10:00:00", "None"]
    assert wb.read("train.parquet").rows() == wb.read("train.csv").rows()


def test_libsvm_files_converted_together_get_one_width(run):
    Path("a.libsvm").write_text("1 1:2\n")
    Path("b.libsvm").write_text("0 3:4\n")
    assert run("convert a.libsvm b.libsvm --to arff --nominal class")[0] == 0
    assert wb.read("a.arff").attributes == wb.read("b.arff").attributes
    assert wb.read("a.arff").rows() == [[2, 0, 0, "1"]]


def test_like_matches_columns_by_name_and_reports_what_does_not_fit(run):
    run("convert train.csv train.arff")
    assert run("convert test.csv test.arff --like train.arff")[0] == 0
    assert wb.read("test.arff").attributes == wb.read("train.arff").attributes
    assert (
        run("convert new.csv new.arff --like train.csv")[2]
        .splitlines()[-1]
        .startswith("new.csv:4: 'green' is not a value")
    )
    assert "no column 'sepallength'" in run("convert new.csv new.arff --like iris")[2]
    Path("more.csv").write_text("id,x,colour\n1,2,red\n")
    assert "--drop 'id'" in run("convert more.csv new.arff --like train.arff")[2]
    assert not Path("new.arff").exists()
    run("convert more.csv new.arff --like train.arff --drop id")
    assert wb.read("new.arff").rows() == [[2, "red", None]]


@pytest.mark.parametrize("scheme", ["J48", "RandomForest"])
def test_a_class_of_0_and_1_is_classified_and_a_test_file_fits(run, scheme):
    result = json.loads(run(f"evaluate train.csv -m {scheme} --test test.csv --json")[1])
    assert (result["labels"], result["confusion"]) == (["0", "1"], [[1, 0], [0, 1]])
    assert (
        run(f"evaluate train.csv -m {scheme} --test new.csv")[2]
        .splitlines()[-1]
        .startswith("new.csv:4: 'green'")
    )


def test_a_forest_regresses_only_when_asked(run):
    assert "Correlation coefficient" in run("evaluate train.csv -m RandomForest --numeric y")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train.csv train.csv", "never overwritten"),
        ("train.csv link.csv", "never overwritten"),
        ("train.csv test.csv --to csv --out-dir .", "never overwritten"),
        ("new.csv train.csv --like train.csv", "never overwritten"),
        ("train.csv train.tsv --to arff --out-dir .", "would both become"),
        ("train.csv", "give an input and an output"),
        ("train.csv a.docx", "cannot tell the format"),
        ("train.csv a.xls", "can only be read"),
        ("train.csv --to word", "no format 'word'"),
        ("train.csv - --to c45", "two files"),
        ("train.csv old.libsvm", "--lose-labels"),
        ("train.csv absent.csv --to libsvm --out-dir . --lose-all", "no such file"),
        ("train.csv old.names --lose-all", "it is a folder"),
    ],
)
def test_a_refused_conversion_changes_no_file(run, words, message):
    os.link("train.csv", "link.csv")
    os.mkdir("old.data")
    for name in ("old.libsvm", "old.names"):
        Path(name).write_text("old")
    before = {path: path.is_dir() or path.read_bytes() for path in Path().iterdir()}
    status, _, err = run(f"convert {words}")
    assert (status, message in err) == (2, True), err
    assert {path: path.is_dir() or path.read_bytes() for path in Path().iterdir()} == before


def test_a_pipe_carries_data_alone_and_needs_no_frame_library(run):
    code = (
        "import sys; from wekabridge.cli.main import main; main(['convert', '-', '-', '--to', 'arff.gz']);"
        "assert not {'pandas', 'sklearn'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], input=TEST.encode(), capture_output=True, check=True)
    assert gzip.decompress(done.stdout).endswith(b"@data\n0,blue,2.5\n1,red,1.5\n")
    assert b"2 rows, 3 attributes" in done.stderr


def test_forgetting_to_does_not_replace_the_second_input(run):
    for words in ("convert train.csv test.csv", "convert train.csv test.csv --to csv"):
        status, _, err = run(words)
        assert (status, Path("test.csv").read_text()) == (2, TEST)
        assert "--overwrite" in err
    assert run("convert train.csv test.csv --overwrite")[0] == 0
    assert Path("test.csv").read_text() == TRAIN


def test_a_second_name_is_the_output_only_if_it_is_of_the_format_asked_for(run):
    assert "tets.csv: there is no such file" in run("convert train.csv tets.csv --to arff")[2]
    assert [run("convert train.csv fresh.arff --to arff")[0] for _ in range(2)] == [0, 2]
    assert run("convert train.csv fresh.dat --to csv")[0] == 0


@pytest.mark.parametrize(
    ("content", "status", "said"),
    [
        ("city,c\nKöln,a\nZürich,b\n".encode() + b"K\xf6ln,b\n", 2, "Windows-1252"),
        (b"rate,price,c\n7%,$3.50,a\n8.5%,$4,b\n", 0, "price is text"),
        (b"sunny,hot,no\nrainy,mild,yes\nsunny,hot,no\nrainy,hot,no\n", 0, "--header-row 1"),
    ],
)
def test_a_doubtful_reading_is_never_silent(run, content, status, said):
    Path("odd.csv").write_bytes(content)
    outcome = run("convert odd.csv odd.arff")
    assert outcome[0] == status
    assert said in outcome[2]


@pytest.mark.parametrize("words", ["compare -m J48 --html", "compare -m J48 --junit", "reproduce pca --html"])
def test_a_report_never_replaces_data(run, words):
    assert run(f"{words} train.csv")[0] == 2
    assert Path("train.csv").read_text() == TRAIN


def test_a_split_that_looks_like_a_fraction_is_refused(run):
    status, out, error = run("evaluate iris -m J48 --split 0.66")
    assert (status, out) == (2, "")
    assert "give 66" in error


def test_only_a_dataset_is_written(tmp_path):
    with pytest.raises(wb.DataError, match="from_frame"):
        wb.write(wb.example("iris").to_pandas(), tmp_path / "iris.arff")
