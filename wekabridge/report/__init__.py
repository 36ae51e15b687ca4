"""Results as text, web pages and pictures."""
