"""Real Weka, run in worker processes. No other layer touches Java."""
