"""No encoding is guessed."""

import json

import pytest

import wekabridge as wb
from wekabridge.cli.main import main

ARFF = "@relation r\n% notes\n@attribute c {{{0},x}}\n@data\n{0}\n"
WORDS = {"gbk": "下雪", "cp1251": "снег", "cp1254": "yağmuş", "cp1252": "grêle", "shift_jis": "吹雪"}


@pytest.mark.parametrize("encoding", WORDS)
@pytest.mark.parametrize(
    ("name", "text", "line"),
    [("a.arff", ARFF, 3), ("a.csv", "c\nx\n{0}\n", 3), ("a.tsv", "{0}\r\n{0}1\r\n", 1)],
)
def test_another_encoding_is_an_error_with_its_line_until_it_is_named(tmp_path, encoding, name, text, line):
    word = WORDS[encoding]
    (tmp_path / name).write_bytes(text.format(word).encode(encoding))
    with pytest.raises(wb.FormatError, match="--encoding") as caught:
        wb.read(tmp_path / name)
    assert caught.value.line == line
    assert word.encode(encoding).decode("cp1252", "replace")[-1] in caught.value.cause
    assert word in wb.read(tmp_path / name, encoding=encoding).rows()[-1][0]


@pytest.mark.parametrize("comment", [b"% Gr\xf6\xdfe", b"%\x81'", b"@attribute n real % \xe9"])
def test_a_stray_byte_in_an_arff_comment_does_no_harm(tmp_path, comment):
    rest = b",1" if b"@attribute" in comment else b""
    content = "@relation r\n@attribute c {'5% é'}\n".encode() + comment + "\n@data\n'5% é'".encode() + rest
    (tmp_path / "a.arff").write_bytes(content + b" % \xff\n")
    assert wb.read(tmp_path / "a.arff").rows()[0][0] == "5% é"
    assert main(["check", str(tmp_path / "a.arff")]) == 0


def test_a_percent_sign_in_quotes_starts_no_comment(tmp_path):
    (tmp_path / "a.arff").write_bytes(b"% \xe9\n@relation r\n@attribute s string\n@data\n'5% \xe9'\n")
    with pytest.raises(wb.FormatError, match=":5: "):
        wb.read(tmp_path / "a.arff")


def test_a_byte_order_mark_counts_for_more_than_the_flag(tmp_path):
    (tmp_path / "a.csv").write_bytes("c\né\n".encode("utf-8-sig"))
    data = wb.read(tmp_path / "a.csv", encoding="cp1252")
    assert (data.names, data.rows()) == (["c"], [["é"]])


def test_check_advises_no_conversion_that_would_garble_the_text(tmp_path, capsys):
    (tmp_path / "a.arff").write_bytes(ARFF.format("下雪").encode("gbk"))
    problems = []
    for flags in ([], ["--encoding", "gbk"]):
        assert main(["check", str(tmp_path / "a.arff"), "--json", *flags]) == 1
        problems += json.loads(capsys.readouterr().out)["files"][0]["problems"]
    assert [(p["kind"], "convert" in p["message"]) for p in problems] == [
        ("error", False),
        ("weka-misreads", True),
    ]
    assert "with --encoding gbk" in problems[1]["message"]
