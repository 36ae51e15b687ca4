"""Several filters in turn."""
