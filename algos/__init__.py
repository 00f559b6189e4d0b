"""k-nearest neighbours and K-means: arrays in, immutable records out."""
