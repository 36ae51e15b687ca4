"""Tests that list their labels, in place of a branch for every label."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wekabridge as wb
from tests.support.mutations import repacked
from tests.support.schemes import fit
from wekabridge.core.files import archive
from wekabridge.core.files.saving import load_model, save_model
from wekabridge.errors import DataError, FormatError
from wekabridge.evaluation.evaluate import full_report
from wekabridge.learners.trees import expansion
from wekabridge.learners.trees.layout import layout_of
from wekabridge.learners.trees.predictor import answers
from wekabridge.learners.trees.tree import LABEL, LISTED, NODE, Tree
from wekabridge.report.picture import picture_of

STORED = Path(__file__).parents[2] / "core" / "files" / "stored" / "format-3" / "listed-labels.wbm"


def shops(seed, numeric_class=False):
    """So few labels that the learners give each a branch, though most of those are empty."""
    rng = np.random.default_rng(seed)
    cells = np.column_stack([rng.integers(0, [12, 20, 9, 3], (60, 4)), rng.integers(0, 3, 60)]).astype(float)
    cells[:, :3][rng.random((60, 3)) < 0.05] = np.nan
    cells[:, 3] = 0
    attributes = [
        wb.Attribute("town", "nominal", [f"t{i}" for i in range(14)]),
        wb.Attribute("shop", "nominal", [f"s{i}" for i in range(24)]),
        wb.Attribute("size"),
        wb.Attribute("unused"),
        wb.Attribute("y") if numeric_class else wb.Attribute("y", "nominal", "abc"),
    ]
    return wb.Dataset("shops", attributes, cells)


def listed_tree(tree):
    order, nodes, routes = [0], [], []
    for index in order:
        node = tree.nodes[index].copy()
        children = list(range(node["child"], node["child"] + node["branches"])) if node["test"] else []
        if node["test"] == LABEL and (empty := [c for c in children if not tree.nodes[c]["share"]]):
            labels = [c - children[0] for c in children if c not in empty]
            children = [*(children[label] for label in labels), empty[0]]
            node["test"], node["routes"], node["branches"] = LISTED, len(routes), len(children)
            routes += labels
        node["child"] = len(order)
        order += children
        nodes.append(node)
    return tree._replace(nodes=np.array(nodes, NODE), counts=tree.counts[order], routes=np.int32(routes))


def with_lists(model):
    if hasattr(model, "trees"):
        return replace(model, trees=tuple(map(listed_tree, model.trees)))
    return replace(model, tree=listed_tree(model.tree))


@given(st.sets(st.integers(0, 19)).map(sorted))
def test_a_label_takes_its_own_branch_and_any_other_is_answered_by_the_parent(listed):
    nodes = np.zeros(len(listed) + 2, NODE)
    nodes[["test", "child", "branches", "routes"]][0] = LISTED, 1, len(listed) + 1, 1
    nodes["divisor"], nodes["empty"][-1] = 1.0, True
    tree = Tree(nodes, np.arange(len(nodes), dtype=float)[:, None], np.array([7, *listed], np.int32), 1)
    expected = [1 + listed.index(label) if label in listed else 0 for label in range(20)]
    assert answers(layout_of([tree]), np.arange(20.0)[:, None]).ravel().tolist() == expected


@pytest.mark.parametrize("numeric_class", [False, True])
@pytest.mark.parametrize("scheme", ["RandomTree", "RandomTree -U", "RandomForest -I 3 -print"])
def test_a_model_with_lists_answers_and_shows_as_one_with_every_branch(scheme, numeric_class, tmp_path):
    whole, rows = fit(scheme, shops(0, numeric_class)), shops(1, numeric_class)
    save_model(with_lists(whole), tmp_path / "m.wbm")
    listed = load_model(tmp_path / "m.wbm")
    assert len(listed.tree_views()[0].tree.nodes) < len(whole.tree_views()[0].tree.nodes) / 2
    np.testing.assert_array_equal(listed.distributions(rows), whole.distributions(rows))
    np.testing.assert_array_equal(listed.importances(), whole.importances())

    def views(model):
        paths = [model.explain(rows.take([row])).text() for row in range(len(rows))]
        texts = model.text(), model.tree_text(1), model.rules(), model.dot(1), picture_of(model).svg
        return paths, texts, model.measures(), repr(model.own_recipe())

    assert views(listed) == views(whole)


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["RandomTree -U", "RandomForest -I 3"])
def test_wekas_file_has_every_branch(scheme):
    whole = fit(scheme, shops(0))
    assert with_lists(whole).weka_file() == whole.weka_file()


def test_past_the_limit_only_what_needs_every_branch_is_refused(monkeypatch, tmp_path):
    data, forest = shops(0), wb.load(STORED)
    tree = with_lists(fit("RandomTree", data))
    monkeypatch.setattr(expansion, "MOST_NODES", 5)
    for model in (forest.model_, tree):
        for view in (model.full_text, model.rules, model.own_recipe, model.weka_file):
            with pytest.raises(
                DataError, match=r"(24 labels of 'shop'|14 labels of 'town').* at most 5 are written out"
            ):
                view()
    row = {"town": "t1", "shop": "s23", "size": 2}
    assert forest.to_text().startswith("RandomForest")
    assert forest.explain(row).prediction == forest.predict(row)[0]
    assert "Bagging with 3" in forest._repr_html_()
    wb.save(forest, tmp_path / "m.wbm")
    assert "Not shown: with a branch for each" in full_report(tree, wb.evaluate(forest, test=data))


def test_a_file_of_format_3_opens_whole():
    model, expected = load_model(STORED), json.loads(STORED.with_name("expected.json").read_text())
    assert model.full_text() == expected["text"]
    rows = model.header.replace(cells=np.array(expected["rows"], float), weights=None, sparse_rows=None)
    np.testing.assert_array_equal(model.distributions(rows), expected["answers"])


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("nodes", "routes"), 10**6, "lies outside the tree"),
        (("nodes", "routes"), -1, "lies outside the tree"),
        (("routes",), 24, "label that does not exist"),
        (("routes",), -1, "label that does not exist"),
        (("routes",), 0, "not in order"),
        (("nodes", "share"), 0.5, "unlisted labels is not empty"),
    ],
)
def test_a_damaged_list_is_refused(place, value, cause, tmp_path):
    document = archive.read_archive(STORED.read_bytes())
    array = document["model"]["trees"]
    for key in place:
        array = array[key]
    array[:] = value
    (tmp_path / "bad.wbm").write_bytes(repacked(document))
    with pytest.raises(FormatError, match=cause):
        load_model(tmp_path / "bad.wbm")
