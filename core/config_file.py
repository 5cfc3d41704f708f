"""The config file: reading it, and the commented one that a user starts from."""

import os
import textwrap
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, get_args

import yaml
from pydantic import BaseModel, SecretStr

from faultchain.core.errors import InputError

# They say where the data is, and so which config file there is to read.
ENVIRONMENT_ONLY = ("home", "database_url")

_HEADER = """\
# Faultchain's settings. To set one, remove the `#` before its name. The values are the defaults.
# An environment variable wins over this file: FAULTCHAIN_LLM_URL over llm_url, and so on.
# A relative path starts from this file's folder.
# `faultchain backup` copies this file. To keep a secret out of backups, set its variable instead.
"""
_WIDTH = 100
_YAML_TAG = "tag:yaml.org,2002:"


class Entry(NamedTuple):
    value: str | list[str]
    """As text, like a variable's value: the key `0123` is no number."""
    place: str


def read_config(path: Path, model: type[BaseModel]) -> dict[str, Entry]:
    """The settings that have a value. No message repeats one, since it may be a secret."""
    entries: dict[str, Entry] = {}
    seen: set[str] = set()
    for key, node in _pairs(path):
        name = key.value if isinstance(key, yaml.ScalarNode) else "?"
        line = f"{path}:{key.start_mark.line + 1}"
        _check_name(name, line, model.model_fields)
        place = f"{line}, {name}"
        if name in seen:
            raise InputError(place, "It is set twice.", "Keep one.")
        seen.add(name)
        if value := _value(name, node, place, path.absolute().parent, model):
            entries[name] = Entry(value, place)
    return entries


def secrets_in(path: Path, model: type[BaseModel]) -> list[str]:
    """The names of the secret settings that the file holds."""
    return [name for name in read_config(path, model) if _is_of(SecretStr, model, name)]


def commented_config(model: type[BaseModel]) -> str:
    """Each setting with its docstring and its default. All are comments, so it changes nothing."""
    parts = [_HEADER]
    for name, field in model.model_fields.items():
        if name not in ENVIRONMENT_ONLY:
            default = {None: "", (): "[]"}.get(field.default, field.default)
            about = textwrap.wrap(field.description or "", _WIDTH - len("## "))
            lines = [*(f"## {line}" for line in about), f"#{name}: {default}".rstrip()]
            parts.append("".join(f"{line}\n" for line in lines))
    return "\n".join(parts)


def _pairs(path: Path) -> list[tuple[yaml.Node, yaml.Node]]:
    try:
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except OSError as error:
        raise InputError(str(path), f"It cannot be read: {error.strerror}.") from None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}:{mark.line + 1}" if mark else str(path)
        fix = "Write `name: value` on each line, in UTF-8, and quote a value that holds symbols."
        raise InputError(place, "This is not one YAML document.", fix) from None
    if root is None or root.tag == f"{_YAML_TAG}null":
        return []
    if not isinstance(root, yaml.MappingNode):
        raise InputError(str(path), "It holds no settings.", "Write `name: value` on each line.")
    return list(root.value)


def _check_name(name: str, place: str, known: Collection[str]) -> None:
    if name in ENVIRONMENT_ONLY:
        fix = f"Set the variable FAULTCHAIN_{name.upper()}."
        raise InputError(place, f"`{name}` cannot be set in this file.", fix)
    if name not in known:
        close = get_close_matches(name.lower().removeprefix("faultchain_"), known, n=1)
        fix = f"Did you mean `{close[0]}`?" if close else f"The keys are {', '.join(known)}."
        raise InputError(place, f"Unknown key `{name}`.", fix)


def _value(
    name: str, node: yaml.Node, place: str, folder: Path, model: type[BaseModel]
) -> str | list[str]:
    is_list = name in ("rules", "hosts") and isinstance(node, yaml.SequenceNode)
    texts = [text for each in (node.value if is_list else [node]) if (text := _text(each, place))]
    # A model is named or else in a folder, and a name may hold a slash too.
    is_folder = name == "embedding_model" and any(
        text.startswith((".", "~")) or (folder / text).is_dir() for text in texts
    )
    if is_folder or _is_of(Path, model, name):
        texts = [str(folder / os.path.expanduser(text)) for text in texts]  # noqa: PTH111 (never raises)
    return texts if name == "rules" else ",".join(texts)


def _text(node: yaml.Node, place: str) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.tag.startswith(_YAML_TAG):
        raise InputError(place, "It takes one plain value.", "Quote a value that holds symbols.")
    if node.value.startswith("${"):
        fix = "Remove the line, and set the setting's own FAULTCHAIN_ variable."
        raise InputError(place, "Variables are not expanded in this file.", fix)
    return "" if node.tag == f"{_YAML_TAG}null" else str(node.value).strip()


def _is_of(kind: type, model: type[BaseModel], name: str) -> bool:
    return kind in get_args(model.model_fields[name].annotation)
