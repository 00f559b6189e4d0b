"""K-means, the silhouette, and how many clusters there are."""
