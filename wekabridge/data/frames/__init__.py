"""Users' tables: pandas, Polars, NumPy, SciPy, lists and dicts."""
