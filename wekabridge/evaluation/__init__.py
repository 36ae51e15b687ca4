"""Weka's evaluation protocols and figures."""
