"""Dropping columns."""
