"""Attribute selection: evaluators, which score attributes; searches, which choose; and the filter."""
