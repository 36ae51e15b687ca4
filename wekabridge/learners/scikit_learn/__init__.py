"""A scikit-learn estimator inside one of our schemes."""
