"""The services of a clinic's booking system. Each runs as its own process."""
