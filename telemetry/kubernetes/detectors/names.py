"""Names and labels: which name a slip was meant to be, and how labels are spelt."""

from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

# Two names this alike, in percent, differ by a slip or a suffix.
ALIKE = 80


def nearest_name(name: str, known: Iterable[str]) -> str | None:
    """The longest that it begins with, as `db-old` does with `db`; or else the most alike."""
    names = list(known)
    if starts := [each for each in names if f"{name}-".startswith(f"{each}-")]:
        return max(starts, key=len)
    alike = process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=ALIKE)
    return alike[0] if alike else None


def spell_labels(labels: Mapping[str, str]) -> str:
    return ",".join(f"{key}={value}" for key, value in labels.items())
