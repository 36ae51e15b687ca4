"""ZeroR."""
