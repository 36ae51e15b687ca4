"""A tree as rules, as DOT and as the path of one row."""
