"""Weka's learners, in Weka's own families."""
