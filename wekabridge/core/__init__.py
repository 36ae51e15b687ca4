"""The contracts that every learner and filter keeps, their registry, and model files."""
