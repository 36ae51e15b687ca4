"""Turning strings into labels."""
