"""Turning labels into columns of 0 and 1."""
