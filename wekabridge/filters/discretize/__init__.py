"""Both Discretize filters, from Weka's model files."""
