"""What is held against Weka: one of our schemes, or an estimator of the user's."""
