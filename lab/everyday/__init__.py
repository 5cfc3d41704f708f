"""Everyday faults in a traced system, recorded as the raw exports that its operators have."""
