"""Weka's evaluation protocols."""
