"""A learner that is trained on selected attributes."""
