"""k-nearest neighbours: distances, scaling, the vote and the kd-tree."""
