"""Weka's .model files: which of its fields hold which part of a model."""
