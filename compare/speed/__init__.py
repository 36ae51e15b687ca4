"""The benchmark. Run it from the repository's root: `python -m compare.speed --help`."""
