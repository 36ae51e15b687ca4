import numpy as np
import pytest

from wekabridge.comparison.differences import filter_difference, first_node_difference, gaps

TREE = "title\n\na < 1: x\na >= 1\n|  b < 2.0E23: y\n|  b >= 2.0E23: z"


def test_the_path_leads_to_the_first_line_that_differs():
    node = first_node_difference(TREE, TREE.replace(": z", ": y"), "all rows")
    assert (node.path, node.native, node.weka) == (("a >= 1",), "b >= 2.0E23: z", "b >= 2.0E23: y")


def test_a_model_that_ends_early_differs():
    assert first_node_difference(TREE, TREE + "\nmore", "all rows").native is None


def test_other_digits_are_the_same_only_for_the_same_double():
    assert first_node_difference(TREE, TREE.replace("2.0E23", "1.9999999999999998E23"), "all rows") is None
    assert first_node_difference(TREE, TREE.replace("2.0E23", "1.9999999999999995E23"), "all rows")


def test_nan_agrees_only_with_nan():
    found = gaps(np.array([np.nan, np.nan, np.inf, 0.25]), np.array([np.nan, 1, np.inf, 0.75]))
    assert found.tolist() == [0, np.inf, 0, 0.5]


@pytest.mark.parametrize(
    ("title", "indent", "leaves", "count"),
    [
        ("J48 pruned tree", "|   ", ("y (3.0/1.0)", "z (4.5)"), 7.5),
        ("CART Decision Tree", "|  ", ("y(3.0/1.0)", "z(4.5/0.0)"), 8.5),
        ("REPTree", "|   ", ("y (3/1) [9/2]", "z (4/0) [1/0]"), 7),
    ],
)
def test_a_branchs_count_is_that_of_the_leaves_below_it(title, indent, leaves, count):
    text = f"{title}\n\na < 1\n{indent}b = (1): {leaves[0]}\n{indent}b = 2: {leaves[1]}\na >= 1: x (50.0)"
    node = first_node_difference(text, f"{title}\n\na < 2: x (2.0)\na >= 2: y (1.0)", "all rows")
    assert (node.native_count, node.weka_count) == (count, 2)


def test_filters_differ_where_their_attributes_do():
    text = "Filtered\n\nFiltered Header\n@relation r\n@attribute a numeric\n\n@data\n\nmodel"
    assert filter_difference(text, text.replace("model", "other").replace("relation r", "relation s")) is None
    assert "where Weka's makes @attribute b" in filter_difference(
        text, text.replace("attribute a", "attribute b")
    )


def test_nbtrees_tables_may_differ_in_width_only_by_the_digits_of_the_same_double():
    def printed(cut, count="1.0"):
        return f"NBTree\n\nLeaf number: 0\n{'Class':>{len(cut)}}\n{'=' * len(cut)}\n  '({cut}-inf)'   {count}"

    assert first_node_difference(printed("2.0E23"), printed("1.9999999999999998E23"), "") is None
    assert first_node_difference(printed("2.0E23"), printed("1.9999999999999995E23"), "")
    assert first_node_difference(printed("2.0E23"), printed("1.9999999999999998E23", "2.0"), "")
    assert first_node_difference(printed("2.0"), printed("2.0", " 1.0"), "")


def test_a_long_whole_number_may_have_other_digits_but_a_label_may_not():
    ours, theirs, other = (f"2283596308329{digits}{'0' * 29}" for digits in (53600, 53580, 53700))
    assert first_node_difference(f"{ours} (2)  x", f"{theirs} (2)  x", "") is None
    assert first_node_difference(f"{ours} (2)  x", f"{other} (2)  x", "")
    assert first_node_difference(f"id = {ours}: a", f"id = {theirs}: a", "")


def test_a_difference_after_a_forests_last_tree_is_in_no_tree():
    forest = "RandomForest\n\nRandomTree\n==========\n : a (1/0)\n\nSize of the tree : 1\n\nCorrect 1"
    assert first_node_difference(forest, forest.replace(": a", ": b"), "").tree == 1
    assert first_node_difference(forest, forest.replace("Correct 1", "Correct 0"), "").tree is None
