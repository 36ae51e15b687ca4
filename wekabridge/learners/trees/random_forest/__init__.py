"""RandomForest: random trees, each grown on its own sample of the rows."""
