"""Drawing a sample of each class."""
