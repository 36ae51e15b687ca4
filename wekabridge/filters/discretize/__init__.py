"""Cutting numbers into bins, with or without the class."""
