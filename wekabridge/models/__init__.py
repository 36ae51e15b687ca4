"""Schemes, their options, and the choice of backend."""
