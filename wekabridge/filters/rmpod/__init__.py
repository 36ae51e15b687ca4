"""Random matrix projection with outlier detection."""
