"""REPTree."""
