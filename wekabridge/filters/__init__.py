"""PCA, RMPOD and the random projection, and the encoding that they share."""
