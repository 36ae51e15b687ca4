import base64
import io
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from sklearn import config_context
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from tests.support.deep_trees import MARKUP, chain, fan, markup_data
from tests.support.random_data import hard_data


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_small_tree_is_drawn_whole():
    picture = wb.J48().fit(wb.example("weather.nominal")).draw()
    assert picture.notes == ()
    assert " ".join(words(picture.svg)) == (
        "outlook sunny overcast rainy humidity high normal yes (4.0) windy TRUE FALSE "
        "no (3.0) yes (2.0) no (2.0) yes (3.0)"
    )


@pytest.mark.parametrize("scheme", ["J48 -U", "SimpleCart -U", "RandomTree"])
@pytest.mark.parametrize("seed", range(5))
def test_boxes_lie_inside_the_picture_and_apart(scheme, seed):
    drawing = wb.parse_scheme(scheme).fit(hard_data(seed, missing_classes=False)).draw().drawing
    for f in drawing.frames:
        assert 0 < f.left < f.left + f.width < drawing.width
        assert 0 < f.top < f.top + f.height < drawing.height
    for a, b in combinations(drawing.frames, 2):
        assert a.top != b.top or a.left + a.width < b.left or b.left + b.width < a.left


def test_a_picture_says_how_much_it_leaves_out():
    tree, _ = chain(1500)
    picture = tree.draw()
    assert picture.notes == ("2,940 of the 2,999 nodes are left out.",)
    assert {"2,940 more nodes", *picture.notes} <= set(words(picture.svg))
    assert len(tree.draw(max_depth=2).drawing.frames) == 5
    assert tree.draw(max_nodes=3000).notes == ()
    with pytest.raises(wb.OptionError, match="too large for a PNG"):
        tree.draw(max_nodes=3000).write(io.BytesIO(), "png")
    assert "488 more branches" in words(fan(500)[0].draw().svg)
    forest = wb.RandomForest(n_estimators=3).fit(wb.example("iris"))
    assert forest.draw(tree=2).notes == ("Tree 2 of 3.",)
    assert forest.draw(tree=2).drawing.frames != forest.draw().drawing.frames


def test_a_picture_is_saved_by_its_name_and_keeps_text_as_text(tmp_path):
    tree = wb.J48().fit(markup_data())
    for name in ("t.svg", "t.PNG", "t.pdf"):
        picture = tree.draw(tmp_path / name)
    assert set(MARKUP[:2]) <= set(words((tmp_path / "t.svg").read_text()))
    assert imread(tmp_path / "t.PNG", "png").shape[1] == pytest.approx(2 * picture.drawing.width, abs=1)
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    for bad in ({"path": tmp_path / "t.gif"}, {"max_nodes": 0}, {"max_depth": -1}):
        with pytest.raises(wb.OptionError):
            tree.draw(**bad)


def test_in_a_notebook_a_fitted_tree_draws_itself():
    tree = wb.J48()
    assert "sk-container" in tree._repr_mimebundle_()["text/html"]
    html = tree.fit(wb.example("iris"))._repr_mimebundle_()["text/html"]
    assert base64.b64decode(re.search('base64,(.*?)"', html)[1]).decode() == tree.draw()._repr_svg_()
    assert "J48" in make_pipeline(tree)._repr_html_()
    with config_context(display="text"):
        assert tree._repr_mimebundle_() == {"text/plain": "J48()"}


def test_a_data_set_shows_its_ends_as_a_table():
    data = wb.example("ionosphere")
    html = data.replace(weights=np.arange(351.0))._repr_html_().replace("<br>", " ")
    rows = [["".join(cell.itertext()) for cell in row] for row in ElementTree.fromstring(html).iter("tr")]
    assert (len(rows), len(rows[0])) == (12, 23)
    assert rows[0][-2:] == ["class nominal, class", "weight"]
    assert rows[-1][-3:] == [str(data.rows()[-1][-2]), "g", "350"]
    html = markup_data()._repr_html_().replace("<br>", "")
    assert MARKUP[0] in "".join(ElementTree.fromstring(html).itertext())


@pytest.mark.parametrize("seed", range(8))
def test_the_area_under_a_roc_curve_is_wekas(seed):
    result = wb.evaluate("RandomTree -U -depth 3", hard_data(seed), folds=3)
    curves = map(result.roc_curve, result.labels)
    areas = [np.trapezoid(curve.tp_rate, curve.fp_rate) for curve in curves]
    np.testing.assert_allclose(areas, result.by_class.roc_area, atol=1e-12)
    with pytest.raises(wb.DataError, match="no label 'x'"):
        result.roc_curve("x")


def test_an_evaluation_plots_its_matrix_and_curves():
    result = wb.evaluate("J48", wb.example("iris"))
    matrix, curves = result.plot().axes
    np.testing.assert_array_equal(matrix.images[0].get_array(), result.confusion)
    np.testing.assert_array_equal(curves.lines[2].get_data(), result.roc_curve("Iris-versicolor")[:2])
    [numbers] = wb.evaluate("REPTree", wb.example("cpu")).plot().axes
    assert sorted(numbers.lines[0].get_xdata()) == sorted(wb.example("cpu").column(-1))


def test_labels_stay_text_in_an_evaluations_view():
    html = wb.evaluate("J48", markup_data(), folds=2)._repr_html_()
    assert "<script" not in html
    assert all(part in html for part in ("<img", "Confusion Matrix"))
