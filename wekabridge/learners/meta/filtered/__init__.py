"""A filter in front of a learner."""
