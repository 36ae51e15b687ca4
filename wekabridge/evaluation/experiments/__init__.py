"""Data sets by schemes by runs by folds, as in Weka's Experimenter."""
