"""Two published Weka studies, run again and set beside their printed figures."""
