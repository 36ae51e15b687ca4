"""What PCA, RMPOD and RandomProjection share."""
