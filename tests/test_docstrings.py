"""The reference that `help` gives."""

import doctest
import inspect

import pytest

import wekabridge as wb

PUBLIC = {name: getattr(wb, name) for name in wb.__all__} | {
    "assert_matches_weka": wb.testing.assert_matches_weka
}
NEED_JAVA = ("Weka", "compare", "assert_")


@pytest.mark.parametrize("name", [name for name in PUBLIC if not name.endswith(("Error", "Warning"))])
def test_every_parameter_is_explained(name):
    headings = [
        line.partition(" : ")[0]
        for line in inspect.getdoc(PUBLIC[name]).partition("Parameters\n")[2].splitlines()
    ]
    explained = {word.strip("*") for heading in headings for word in heading.split(", ")}
    assert set(inspect.signature(PUBLIC[name]).parameters) - {"choices"} <= explained


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.weka] if n.startswith(NEED_JAVA) else []) for n in PUBLIC]
)
def test_the_example_runs_and_prints_what_it_says(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), {"wb": wb}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)
