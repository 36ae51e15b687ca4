"""Weka's recorded answers, for comparing with no Java."""
