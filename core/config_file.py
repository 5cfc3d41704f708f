"""The config file: reading it, and the commented one that a user starts from."""

import os
import textwrap
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, SecretStr

from faultchain.core.documented import field_docstrings
from faultchain.core.documents import keyword
from faultchain.core.errors import InputError
from faultchain.core.text import did_you_mean
from faultchain.core.yaml_files import read_document

# They say where the data is, and so which config file there is to read.
ENVIRONMENT_ONLY = ("home", "database_url")

_HEADER = """\
# Faultchain's settings. To set one, remove the `#` before its name. The values are the defaults.
# An environment variable wins over this file: FAULTCHAIN_LLM_URL over llm_url, and so on.
# A relative path starts from this file's folder.
# `faultchain backup` copies this file. To keep a secret out of backups, set its variable instead.
"""
_WIDTH = 100


class ConfigEntry(NamedTuple):
    """A setting's value in the config file, and its file and line for messages."""

    value: str | list[str]
    """As text, like a variable's value: the key `0123` is no number."""
    place: str


def read_config(path: Path, model: type[BaseModel]) -> dict[str, ConfigEntry]:
    """Reads the settings that have a value in the config file. No message repeats a value, since it
    may be a secret.
    """
    if not (document := read_document(path, as_text=True)):
        return {}
    if not isinstance(document.data, dict):
        raise document.problem((), "It holds no settings.", "Write `name: value` on each line.")
    entries: dict[str, ConfigEntry] = {}
    for key, written in document.data.items():
        name, line = keyword(key), f"{path}:{document.line((key,))}"
        _check_name(name, line, model.model_fields)
        place = f"{line}, {name}"
        if name in entries:
            raise InputError(place, "It is set twice.", "Keep one.")
        if value := _value(name, written, place, path.absolute().parent, model):
            entries[name] = ConfigEntry(value, place)
    return entries


def secrets_in(path: Path, model: type[BaseModel]) -> list[str]:
    """The names of the secret settings that the file holds."""
    return [name for name in read_config(path, model) if _is_of(SecretStr, model, name)]


def commented_config(model: type[BaseModel]) -> str:
    """The text of a new config file: each setting with its docstring and its default. All are
    comments, so it changes nothing.
    """
    parts, docstrings = [_HEADER], field_docstrings(model)
    for name, field in model.model_fields.items():
        if name not in ENVIRONMENT_ONLY:
            default = {None: "", (): "[]"}.get(field.default, field.default)
            about = textwrap.wrap(docstrings.get(name, ""), _WIDTH - len("## "))
            lines = [*(f"## {line}" for line in about), f"#{name}: {default}".rstrip()]
            parts.append("".join(f"{line}\n" for line in lines))
    return "\n".join(parts)


def _check_name(name: str, place: str, known: Collection[str]) -> None:
    if name in ENVIRONMENT_ONLY:
        fix = f"Set the variable FAULTCHAIN_{name.upper()}."
        raise InputError(place, f"`{name}` cannot be set in this file.", fix)
    if name not in known:
        keys = [key for key in known if key not in ENVIRONMENT_ONLY]
        fix = did_you_mean(name.removeprefix("faultchain_"), keys).strip()
        raise InputError(place, f"Unknown key `{name}`.", fix or f"The keys are {', '.join(keys)}.")


def _value(
    name: str, written: Any, place: str, folder: Path, model: type[BaseModel]
) -> str | list[str]:
    items = written if name in ("rules", "hosts") and isinstance(written, list) else [written]
    texts = [text for item in items if item is not None and (text := _text(item, place))]
    # A model is named or else in a folder, and a name may hold a slash too.
    is_folder = name == "embedding_model" and any(
        text.startswith((".", "~")) or (folder / text).is_dir() for text in texts
    )
    if is_folder or _is_of(Path, model, name):
        # Unlike pathlib's, this leaves an unknown user's `~name` for the reader to report.
        texts = [str(folder / os.path.expanduser(text)) for text in texts]  # noqa: PTH111
    return texts if name == "rules" else ",".join(texts)


def _text(item: Any, place: str) -> str:
    if not isinstance(item, str):
        raise InputError(place, "It takes one plain value.", "Quote a value that holds symbols.")
    if item.startswith("${"):
        fix = "Remove the line, and set the setting's own FAULTCHAIN_ variable."
        raise InputError(place, "Variables are not expanded in this file.", fix)
    return item.strip()


def _is_of(kind: type, model: type[BaseModel], name: str) -> bool:
    return kind in get_args(model.model_fields[name].annotation)
