import numpy as np

from wekabridge.compare.differences import first_node_difference, gaps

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
