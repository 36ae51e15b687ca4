"""The native learners, which share one tree structure, one predictor and one printer."""
