"""What the lab recorded from a real control plane. `python -m lab.kubernetes` makes it again."""

import dataclasses
import gzip
from pathlib import Path

from faultchain.formats.kubernetes import read_cluster

TOUR = Path(__file__).parent / "tour"
SUITE = Path(__file__).parents[3] / "lab" / "recordings-kubernetes"

ONLY_DESCRIBED = {"Node.requested"}


def unzipped(file):
    return gzip.decompress(file.read_bytes())


def tour_text(name):
    return unzipped(TOUR / f"{name}.gz").decode()


def tour(*names):
    return read_cluster((name, tour_text(name).encode()) for name in names)


def read(text, name="file", **options):
    return read_cluster([(name, text.encode())], **options)


def differences(described, exact, field=""):
    """Each field in which describe text shows something other than the API's own value."""
    if described is None or field in ONLY_DESCRIBED:
        return
    if dataclasses.is_dataclass(described) and type(described) is type(exact):
        for own in dataclasses.fields(described):
            if own.compare:
                values = getattr(described, own.name), getattr(exact, own.name)
                yield from differences(*values, f"{type(exact).__name__}.{own.name}")
    elif isinstance(described, tuple) and len(described) == len(exact):
        for pair in zip(described, exact, strict=True):
            yield from differences(*pair, field)
    elif isinstance(described, dict) and described.keys() == exact.keys():
        for key in described:
            yield from differences(described[key], exact[key], field)
    elif described != exact:
        yield field, described, exact
