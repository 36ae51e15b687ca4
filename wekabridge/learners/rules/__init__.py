"""Learners of rules."""
