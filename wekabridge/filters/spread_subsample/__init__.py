"""Thinning out the larger classes."""
