"""Tables that do not declare their types: finding the names, choosing the types, and sharing a header."""
