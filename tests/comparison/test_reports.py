import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import wekabridge as wb
from tests.support import faults
from wekabridge.learners.trees.nbtree.model import ALLOWANCE

pytestmark = pytest.mark.weka

NAME = "</td><script>document.title='hacked'</script>"
LABELS = ("<img src=x onerror=alert(1)>", '<b>&amp;"]]>\x01')


@pytest.fixture
def reports(compare, plant):
    """Of a case that differs, with markup in its names, a case that agrees, and one with no snapshot."""
    rows = np.column_stack([np.arange(20.0), np.arange(20) // 10])
    wb.write(wb.Dataset("r", [wb.Attribute(NAME), wb.Attribute("y", "nominal", LABELS)], rows), "<i>&.arff")
    words = ["<i>&.arff", "iris", "-m", "J48", "--folds", 2]
    compare(*words, "--record", "kept")
    plant(lambda tree, model: len(model.header.attributes) == 2 and faults.lower_the_root(tree, model))
    assert compare(*words, "vote", "--replay", "kept", "--html", "r.html", "--junit", "r.xml")[0] == 1


def test_junit_counts_failures_and_errors_and_keeps_markup_as_text(reports):
    (suite,) = ElementTree.parse("r.xml").getroot()
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [test.get("classname") for test in suite.iter("testcase")] == ["<i>&", "iris", "vote"]
    assert f"native: {NAME} <= 0.1: {LABELS[0]}" in suite.find("*/failure").text
    assert "is missing" in suite.find("*/error").get("message")


@pytest.fixture
def browser_page():
    playwright = pytest.importorskip("playwright.sync_api")
    program = os.environ.get("WEKABRIDGE_BROWSER") or shutil.which("chromium")
    if not program:
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield browser.new_page(viewport={"width": 1100, "height": 800})
        browser.close()


def test_the_page_shows_markup_as_text_in_a_browser_and_loads_nothing(browser_page, reports):
    page, requests = browser_page, []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := Path("r.html").absolute().as_uri())
    assert (page.title(), requests) == ("Comparison with Weka", [address])
    assert page.locator("script, img, b, i").count() == 0
    assert page.locator(".grid tbody th").all_inner_texts() == ["<i>&", "iris", "vote"]
    assert page.locator(".grid a").all_inner_texts() == ["differs", "agrees", "not checked"]

    native, weka = page.locator("#case-1 .trees .first td").all()
    assert native.inner_text() == f"{NAME} <= 0.1: {LABELS[0]} (10.0)"
    assert weka.inner_text() == f"{NAME} <= 9: {LABELS[0]} (10.0)"
    assert native.bounding_box()["y"] == weka.bounding_box()["y"]
    assert native.bounding_box()["x"] < weka.bounding_box()["x"]
    assert page.locator("#case-1 .confusion tbody th").first.inner_text() == f"1: {LABELS[0]}"
    assert page.locator("#case-1 .confusion .differs").count() > 0

    assert not page.locator("#case-2 .trees").is_visible()
    page.get_by_role("link", name="agrees").click()
    assert page.locator("#case-2 .trees").is_visible()
    assert page.locator("#case-2 .differs").count() == 0
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.locator("html").evaluate("html => html.scrollWidth <= html.clientWidth")


@pytest.mark.weka("NBTree")
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_every_report_tells_of_the_allowance_for_the_old_nbtree(compare, form):
    for mode in ("--record", "--replay"):
        words = [
            "weather",
            "-m",
            "NBTree",
            "--folds",
            2,
            mode,
            "kept",
            "--html",
            "r.html",
            "--junit",
            "r.xml",
        ]
        status, out, _ = compare(*words, *form)
        if "3.6." not in out:
            pytest.skip("NBTree comes from a newer Weka here")
        assert status == 0
        assert ALLOWANCE in (json.loads(out)["cases"][0]["notes"] if form else out)
        assert all(ALLOWANCE.partition("'s ")[2] in Path(name).read_text() for name in ("r.html", "r.xml"))
