"""SimpleCart: binary Gini trees, pruned by cost-complexity."""
