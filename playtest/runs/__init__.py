"""Getting batches played: on this computer, on a cluster, or from the cache."""
