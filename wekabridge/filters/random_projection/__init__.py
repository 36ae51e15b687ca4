"""Weka's RandomProjection."""
