"""Scaling numbers to a mean of 0 and a deviation of 1."""
