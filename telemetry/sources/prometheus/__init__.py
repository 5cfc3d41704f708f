"""Prometheus: which series to fetch, how to ask for them, and what `doctor` says of them."""
