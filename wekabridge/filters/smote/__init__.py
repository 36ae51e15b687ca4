"""Making new rows of a small class between its neighbours."""
