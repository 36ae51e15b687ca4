"""Made-up cases against live Weka."""
