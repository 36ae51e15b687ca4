import gzip
import json

import pytest

from tests.formats.test_arff_reader import HEADER, LOOSE
from tests.support.strategies import contents
from wekabridge.errors import WekaError
from wekabridge.formats import arff
from wekabridge.formats.check import problems as checking
from wekabridge.formats.check.problems import check_file, check_text
from wekabridge.formats.files import read_bytes
from wekabridge.jvm.tables import read_with_weka

MANY_FAULTS = """# made by hand
@relation my data
@attribute a numerc
@atribute b {x,y,x}
@attribute b real
@attribute c {p,q
@inputs a, b
@attribute bag relational
@attribute n real
@end bug
@data
anything,x,1,anything,'1'
1,z,NA,p,'2'
1,x,1,p
1,x,1,it's,?
{0 1,9 2}
1,x,1,p,'1\\nno\\n1,2'
1,z,1,p,?,{heavy}
"""
STRINGS = "@relation r\n@attribute s string\n@attribute n real\n@data\n"
BAGS = "@relation r\n@attribute b relational\n@attribute n real\n@end b\n@data\n"
ACCENTED = HEADER.replace("sunny", "été")


def found(text):
    problems = check_text(text.encode(), "t").problems
    return sorted((line, problem.message) for problem in problems for line in problem.lines)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_fault_is_found_and_none_causes_another(ending):
    expected = [
        (1, "Comments start with %"),
        (2, "needs quotes"),
        (3, "Did you mean 'numeric'?"),
        (4, "Did you mean '@attribute'?"),
        (4, "the label 'x' of 'b' is declared twice"),
        (5, "the attribute 'b' is declared twice"),
        (6, "no closing }"),
        (7, "Remove the line"),
        (10, "'bag' after @end"),
        (13, "'NA' is not a number"),
        (13, "'z' is not a value"),
        (14, "4 values for 5 attributes"),
        (15, "never closes"),
        (16, "too high"),
        (17, "in the bag of bag: 'no'"),
        (17, "in the bag of bag: this row has 2 values"),
        (18, "'z' is not a value"),
        (18, "the row weight 'heavy'"),
    ]
    problems = found(MANY_FAULTS.replace("\n", ending))
    assert [line for line, _ in problems] == [line for line, _ in expected]
    for (_, message), (_, words) in zip(problems, expected, strict=True):
        assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [("a,b\n1,2\n3,4\n", "not an ARFF file"), (HEADER.replace("@data", "1,sunny\n2,sunny"), "need @data")],
)
def test_rows_with_no_header_before_them_are_one_problem(text, words):
    ((_, message),) = found(text)
    assert words in message


def test_a_list_of_labels_over_several_lines_is_one_problem():
    assert [line for line, _ in found("@relation r\n@attribute c {a,\nb,\nc}\n@data\nb")] == [2]


def test_one_bad_word_is_found_in_every_batch_and_hides_nothing_after_it():
    checked = check_text((HEADER + "NA,sunny\n" * 140_000 + "1,hail\n").encode(), "t")
    assert [problem.lines for problem in checked.problems] == [tuple(range(5, 140_005)), (140_005,)]
    assert checked.complete


def test_checking_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(checking, "MOST_FINDINGS", 5)
    checked = check_text((HEADER + "1\n" * 50).encode(), "t")
    assert (checked.complete, len(checked.problems[0].lines)) == (False, 6)


@pytest.mark.parametrize(("pattern", "words"), [("yyyy-mm-dd", "Write MM"), ("'yyyy hh:mm'", "Write HH")])
def test_a_date_pattern_that_nobody_means_is_a_warning(pattern, words):
    (problem,) = check_text(f"@relation r\n@attribute d date {pattern}\n@data\n".encode(), "t").problems
    assert (problem.kind, problem.lines) == ("warning", (2,))
    assert words in problem.message


def test_the_reference_cases_have_their_first_error_on_the_right_line(shared):
    cases = json.loads((shared / "arff-cases" / "expected.json").read_text("utf-8"))
    assert len(cases) > 50
    for name, case in cases.items():
        checked = check_file(shared / "arff-cases" / name, case.get("encoding"))
        errors = [p.lines[0] for p in checked.problems if p.kind == "error"]
        assert min(errors, default=None) == case.get("error_line"), name


def wekas_verdict(path, encoding):
    ours = arff.read(read_bytes(path), "", encoding)
    try:
        theirs = read_with_weka(path, seconds=60)
        same = (theirs.attributes, contents(theirs)) == (ours.attributes, contents(ours))
    except WekaError:
        return ["weka-refuses"]
    except IndexError:  # Weka holds the index of a string that it does not have
        same = False
    return [] if same else ["weka-misreads"]


@pytest.mark.weka
@pytest.mark.parametrize(
    ("name", "content", "kinds"),
    [
        *(("a.arff", HEADER + f"{word},sunny", ["weka-refuses"]) for word in ("nan", "-inf", "'INFINITY'")),
        ("a.arff", HEADER + "1,sunny,{inf}", ["weka-refuses"]),
        ("a.arff", HEADER.replace("numeric", "numeric {nan}"), ["weka-refuses"]),
        ("a.arff", BAGS + "'1\\ninf'", ["weka-refuses"]),
        ("a.arff", HEADER + "+NaN,sunny\n-Infinity,sunny", []),
        ("a.arff", STRINGS + "nan,1", []),
        ("a.arff", STRINGS + "{1 1}\nword,2", ["weka-misreads"]),
        ("a.arff", STRINGS + "{1 1}", ["weka-misreads"]),
        ("a.arff", STRINGS + "'',1\n{1 1}\nword,2", []),
        ("a.arff", BAGS + "'1'\n{}", ["weka-misreads"]),
        ("a.arff", ACCENTED, []),
        ("a.arff", ACCENTED.encode("utf-8-sig"), ["weka-refuses"]),
        ("a.arff", ACCENTED.encode("utf-16"), ["weka-refuses"]),
        ("a.arff", ACCENTED.encode("cp1252"), ["weka-misreads"]),
        ("a.arff", f"% été\n{HEADER}".encode("cp1252"), []),
        ("a.arff", gzip.compress(HEADER.encode(), mtime=0), ["weka-refuses"]),
        ("a.ARFF.gz", gzip.compress(HEADER.encode(), mtime=0), ["weka-refuses"]),
        ("a.arff.gz", gzip.compress(HEADER.encode(), mtime=0), []),
        ("a.arff.gz", HEADER, ["weka-refuses"]),
        ("a.txt", HEADER, ["weka-refuses"]),
        ("a.ARFF", LOOSE, []),
    ],
    ids=lambda value: "" if len(value) > 12 else str(value),
)
def test_each_claim_about_weka_is_true(tmp_path, name, content, kinds):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    encoding = "cp1252" if b"\xe9t\xe9" in path.read_bytes() else None
    assert [p.kind for p in check_file(path, encoding).problems] == wekas_verdict(path, encoding) == kinds
