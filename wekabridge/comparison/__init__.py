"""The harness that checks a native scheme, or a user's estimator, against real Weka."""
