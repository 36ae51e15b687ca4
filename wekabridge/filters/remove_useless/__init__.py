"""Dropping columns that are constant, or vary too much."""
