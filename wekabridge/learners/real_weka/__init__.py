"""Any classifier, in real Weka."""
