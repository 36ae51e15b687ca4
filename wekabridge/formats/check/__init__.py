"""Every problem of an ARFF file, by line."""
