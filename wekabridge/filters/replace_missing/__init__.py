"""ReplaceMissingValues, from Weka's model files."""
