"""NBTree."""
