"""A Kubernetes namespace, read through kubectl: for an investigation, and for `collect`."""
