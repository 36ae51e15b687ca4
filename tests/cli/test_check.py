import gzip
import json
import sys
from pathlib import Path

import pytest

from wekabridge.cli.main import main
from wekabridge.comparison import peers

HEADER = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*texts, flags=()):
        names = ["train.arff", "test.arff"][: len(texts)]
        for name, text in zip(names, texts, strict=True):
            Path(name).write_text(text)
        status, out = main(["check", *names, *flags]), capsys.readouterr().out
        return status, json.loads(out) if "--json" in flags else out

    return run


def outcomes(check, text):
    _, result = check(text, flags=["--peers", "--json"])
    return [(peer["outcome"], peer["detail"]) for peer in result["files"][0]["peers"]]


def test_a_sound_file_has_no_problems(check):
    assert check(HEADER + "1,a\n") == (0, "train.arff: no problems.\n")


def test_each_problem_is_shown_once_with_its_lines(check):
    status, out = check(HEADER + "1,A\nnan,a\n" + "2,A\n" * 12)
    assert status == 1
    assert out.splitlines() == [
        "train.arff:5: error: 'A' is not a value of y {a, b}. Did you mean 'a'?",
        "  Also on lines 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 and 2 more.",
        "train.arff:6: Weka refuses this: 'nan' is not a number to Weka. Write ? instead.",
        "train.arff: 14 problems.",
    ]


def test_json_has_every_line(check):
    status, result = check(HEADER + "1\n" * 30, flags=["--json"])
    (problem,) = result["files"][0]["problems"]
    assert (status, result["ok"]) == (1, False)
    assert (problem["kind"], problem["line"], problem["lines"]) == ("error", 5, list(range(5, 35)))


def test_a_files_control_characters_do_not_reach_the_terminal(check):
    _, out = check(HEADER.replace("{a,b}", r"{'\033[2J'}") + "1,z\n")
    assert "{\\x1b[2J}" in out


def test_every_difference_between_two_headers_is_given(check):
    status, out = check(HEADER, "@relation s\n@attribute x string\n@attribute y {b,a}\n@data\n")
    assert status == 1
    assert "Weka will not accept train.arff and test.arff" in out
    assert "x is numeric in the training data, but string" in out
    assert "the labels of y differ: they are in another order" in out


def test_files_with_equal_headers_do_not_fit_while_one_is_broken(check):
    _, result = check(HEADER, HEADER + "inf,a\n", flags=["--json"])
    assert (result["compatible"], result["reasons"]) == (False, ["test.arff has problems to fix first."])


@pytest.mark.weka
@pytest.mark.parametrize(
    ("train", "test", "fits"),
    [
        ("a real", "a integer {2}", True),
        ("a date yyyy", "a date MM", True),
        ("a string", "a string", True),
        ("a real", "A real", False),
        ("a real", "a date", False),
        ("a {x,y}", "a {y,x}", False),
        ("a {x,y}", "a {x}", False),
        ("a real", "a real\n@attribute b real", False),
        ("a real\n@attribute b real", "b real\n@attribute a real", False),
        ("a relational\n@attribute b real\n@end a", "a relational\n@attribute c real\n@end a", False),
    ],
)
def test_the_verdict_on_two_headers_is_wekas(check, train, test, fits):
    texts = [f"@relation r{i}\n@attribute {lines}\n@data\n" for i, lines in enumerate([train, test])]
    status, result = check(*texts, flags=["--peers", "--json"])
    assert (result["compatible"], result["weka_says"] == "", status == 0) == (fits, fits, fits)


@pytest.mark.weka
@pytest.mark.parametrize(
    ("text", "weka", "liac"),
    [
        (HEADER + "1,a\n?,b\n{0 2}\n", "same", "same"),
        (HEADER + "1 a\n", "same", "refuses"),
        (HEADER + "nan,a\n", "refuses", "same"),
        (HEADER + "1,a,surplus\n", "reads", "refuses"),
        (HEADER.replace("numeric", "integer") + "2.7,a\n", "same", "differs"),
        (HEADER.replace("numeric", "string") + "w,a\n{1 b}\n", "differs", "differs"),
        (HEADER.replace("numeric", "string") + "{1 b}\n", "differs", "differs"),
    ],
)
def test_peers_are_held_against_our_reading(check, text, weka, liac):
    assert [outcome for outcome, _ in outcomes(check, text)] == [weka, liac]


@pytest.mark.weka
def test_a_peers_first_difference_is_located(check):
    _, out = check(HEADER.replace("numeric", "integer") + "1,a\n2.7,a\n", flags=["--peers"])
    assert "liac-arff reads it differently: x in row 2 is 2, where we read 2.7." in out


@pytest.mark.parametrize("ending", ["", "\n", " 'x\\\n"])
def test_weka_is_never_given_a_header_that_does_not_end(check, monkeypatch, ending):
    monkeypatch.delattr(peers, "read_with_weka")
    monkeypatch.setitem(sys.modules, "arff", None)
    weka, liac = outcomes(check, "@relation r\n@attribute x real" + ending)
    assert weka[0] == "not-asked"
    assert liac == ("not-asked", "it is not installed. Run: pip install liac-arff")


def test_a_damaged_zip_is_a_problem_and_a_missing_or_foreign_file_is_bad_usage(tmp_path, capsys):
    (tmp_path / "a.arff.gz").write_bytes(gzip.compress(HEADER.encode())[:-9])
    (tmp_path / "a.csv").write_text("x\n1\n")
    assert [main(["check", str(tmp_path / name)]) for name in ("a.arff.gz", "b.arff", "a.csv")] == [1, 2, 2]
    out, err = capsys.readouterr()
    assert "damaged or cut short" in out
    assert "no such file" in err
    assert "check is for ARFF files" in err
