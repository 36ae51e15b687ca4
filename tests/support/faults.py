"""Faults to plant in a fitted model."""

from dataclasses import replace

import numpy as np

from wekabridge.learners.trees.tree import LEAF


def move_a_threshold(tree, model):
    tree.nodes["threshold"][np.flatnonzero(tree.nodes["test"] != LEAF)[-1]] += 0.011


def lower_the_root(tree, model):
    tree.nodes["threshold"][0] = 0.1


def change_a_printed_count(tree, model):
    tree.nodes["weight"][-1] += 1


def change_a_leafs_class_weight(tree, model):
    tree.counts[-1, 0] += 1e-5


def change_a_missing_value_share(tree, model):
    tree.nodes["share"][1:] *= 1 + 1e-5


def swap_two_classes_in_the_counts(tree, model):
    tree.counts[:, :2] = tree.counts[:, 1::-1].copy()


def swap_two_labels_in_the_header(tree, model):
    attributes = list(model.header.attributes)
    at = next(index for index, attribute in enumerate(attributes) if attribute.values)
    first, second, *rest = attributes[at].values
    attributes[at] = replace(attributes[at], values=(second, first, *rest))
    model.header = model.header.replace(attributes=attributes)
