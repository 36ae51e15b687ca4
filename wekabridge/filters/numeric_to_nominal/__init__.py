"""Turning numbers into labels."""
