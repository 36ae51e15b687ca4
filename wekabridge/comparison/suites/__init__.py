"""Many comparisons from one TOML file, and the pytest plugin."""
