"""ARFF, Weka's own file format."""
