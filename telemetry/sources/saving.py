"""A reading as the files of a bundle, without the secrets that its lines may hold."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress

import polars as pl

from faultchain.core.redaction import MASK, SIGNS, redact_all
from faultchain.telemetry.sources.source import Reading

# The few lines that have one of these are looked at one by one.
_SIGNS = rf"(?i){SIGNS}|://\S*@|@(?:tcp|unix)\(|/services/|webhook"
# A password that is a short plain word, such as `postgres`, is only that word in a log.
_LONGEST_WORD = 12
_SHORTEST_SECRET = 6
_TEXTS = ("message", "description", "operation", "exception", "statement", "peer")
# The values in a statement are users' data, and the engine knows a statement without them.
_LITERAL = r"'(?:[^']|'')*(?:'|$)"
_TIME = "%Y-%m-%dT%H:%M:%S%.fZ"


def to_files(reading: Reading, id: str, secrets: Sequence[str]) -> dict[str, bytes]:
    """Each path holds the observation's `id`, so that evidence leads back to its query."""
    files = {}
    for name, rows in reading.tables.items():
        if rows.is_empty():
            continue
        if "statement" in rows.columns:
            rows = rows.with_columns(pl.col("statement").str.replace_all(_LITERAL, "?"))
        rows = rows.with_columns(
            pl.col("time").dt.to_string(_TIME),
            *(_masked(rows[column], secrets) for column in _TEXTS if column in rows.columns),
        )
        if name in ("metrics", "spans"):
            files[f"{name}/{id}.csv"] = rows.write_csv().encode()
        else:
            # The entity is first, since that tells a table from a service's own JSON log.
            rows = rows.select("entity", pl.exclude("entity"))
            files[f"{name}/{id}.jsonl"] = rows.write_ndjson().encode()
    for path, data in reading.files.items():
        folder, _, name = path.partition("/")
        if folder == "logs":
            data = "\n".join(_masked(pl.Series(data.decode().split("\n")), secrets)).encode()
        files[f"{folder}/{id}/{name}"] = data
    return files


def _masked(texts: pl.Series, secrets: Sequence[str]) -> pl.Series:
    for secret in secrets:
        is_word = secret.isalpha() and secret.islower() and len(secret) <= _LONGEST_WORD
        if len(secret) >= _SHORTEST_SECRET and not is_word:
            texts = texts.str.replace_all(secret, MASK, literal=True)
    suspects = texts.filter(texts.str.contains(_SIGNS)).unique()
    if suspects.is_empty():
        return texts
    # It brings all of the Kubernetes classes with it, and many logs have nothing to mask.
    from faultchain.telemetry.sources.masking import Masker

    prose = Masker((), ()).prose
    return texts.replace(suspects, [_mask(text, prose) for text in suspects])


def _mask(text: str, prose: Callable[[str], str]) -> str:
    # Masked as text, a JSON line would lose its quotes, and with them all of its fields.
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(text), dict):
            masked = redact_all(record)
            masked |= {k: prose(v) for k, v in masked.items() if isinstance(v, str)}
            return text if masked == record else json.dumps(masked)
    return prose(text)
