"""A Kubernetes snapshot, arranged by the entities that a diagnosis names."""
