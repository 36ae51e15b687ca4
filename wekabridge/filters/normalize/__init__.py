"""Scaling numbers to a range."""
