"""Turning text into a column for each word."""
