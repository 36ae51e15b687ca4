"""Any filter, in real Weka."""
