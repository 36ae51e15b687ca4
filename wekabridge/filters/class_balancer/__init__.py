"""Giving every class the same weight."""
