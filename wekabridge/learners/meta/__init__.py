"""Learners that are built round other learners."""
