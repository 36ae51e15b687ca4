"""Model files: our own .wbm, and Weka's .model."""
