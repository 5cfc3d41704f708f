"""The part of an entity to which a fault is confined, in words."""

from faultchain.engine.diagnosis import Candidate

SLICES = ("instance", "version", "operation")


def spell_slice(candidate: Candidate) -> str:
    """Such as `instance cart-2, version 1.4`. It is empty if the whole entity has the fault."""
    parts = ((name, getattr(candidate, name)) for name in SLICES)
    return ", ".join(f"{name} {value}" for name, value in parts if value)
