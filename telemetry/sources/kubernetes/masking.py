"""Where Kubernetes objects hold credentials: in Secrets, and in settings with a telling name.

A setting's name says more than the same word in a log. All else is left to `core.redaction`.
"""

import base64
import re
from collections.abc import Collection, Iterable
from typing import Any

from faultchain.core.redaction import MASK, redact, telling_secrets
from faultchain.formats.kubernetes.values import Body, part

LONGEST_VALUE = 1024
"""Longer ones are certificates and archives, which nothing quotes whole on a line."""

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")
_CREDENTIAL = re.compile(
    r".*(?:pass(?:word|wd|phrase)?|secret|token|apikey|credential)s?"
    r"|pwd?|keys?|auth|authorization|cookie|salt|creds?|psk|pat|pin|sig|signature|licen[cs]e"
)
# As the last word of a name, these say that the value is about a credential and is not one.
_HARMLESS = re.compile(
    r"(?:host|hostname|addr|address|port|url|uri|endpoint|server|service|svc|name|namespace"
    r"|user|username|database|db|file|path|dir|enabled|type|mode|ttl|timeout)s?"
)
_ADDRESS = re.compile(r"\w+://|[a-z0-9.-]+:\d{2,5}$")
# `auth:8080` and `//token:80` look like settings, and are addresses.
_PORT = re.compile(r"(?<=:)\d{2,5}(?![^\s/,])")
_NEXT = r"[; ][\w.-]{1,100}="
_VALUE = rf"""(?:"[^"\n]*"|'[^'\n]*'|(?:(?!{_NEXT})[^\s"'<&])+)"""
_NAME = r"(?<![\w.-])(?P<name>[\w.-]{1,100})"
# What leads up to a value, and that with the value. The first alone is tried everywhere, so that
# a long line of harmless settings is not scanned to its end for each of them.
_SETTINGS = [
    (re.compile(lead, re.M), re.compile(lead + value, re.M))
    for lead, value in (
        # A YAML block, a setting that has its line to itself, one within a line, and an option.
        (rf"^(?P<indent> *){_NAME}: ", r"[|>][+-]?(?:\n(?P=indent) .*)+"),
        (rf"^[ \t]*(?:export |- )?{_NAME}(?: *= *|: +)", rf"[^\s\"'](?:(?!{_NEXT}).)*"),
        (rf"""{_NAME}\\?["']?(?: ?= ?|: ?|>)""", f"(?!//){_VALUE}"),
        (r"(?<!\S)(?P<name>--?\w[\w.-]{1,100}) +", f"(?!-){_VALUE}"),
        (rf"^[ \t]*{_NAME}[ \t]+", f"{_VALUE};?$"),
        # An entry of `env`, in a manifest that is itself a config map's data.
        (rf"""\bname"?: ?"?{_NAME}"?,?\s{{0,100}}"?value"?: ?""", _VALUE),
    )
]
_FREE_MAPS = frozenset(
    {"annotations", "data", "options", "parameters", "volumeAttributes", "set", "add"}
)
_FILE_TYPES = (
    ".conf",
    ".cnf",
    ".ini",
    ".json",
    ".properties",
    ".sh",
    ".toml",
    ".xml",
    ".yaml",
    ".yml",
)
_SECRET_METADATA = ("name", "namespace", "uid", "creationTimestamp", "labels")


def _is_credential(name: str, value: str = MASK) -> bool:
    words = [word.lower() for word in _WORDS.findall(name)]
    signs = set(filter(_CREDENTIAL.fullmatch, words))
    # Many a service is called `auth`.
    if signs == {"auth"} and _ADDRESS.match(value):
        return False
    return bool(value and signs) and not _HARMLESS.fullmatch(words[-1])


class Masker:
    """Masks credentials in a namespace's objects and logs, including its Secrets' values."""

    def __init__(self, secrets: Iterable[Body], public: Collection[str]) -> None:
        """`public` names, such as those of services, stay even where a Secret holds the same."""
        values = set()
        for secret in secrets:
            for key, encoded in part(secret, "data").items():
                last_word = "".join(_WORDS.findall(key)[-1:]).lower()
                value = base64.b64decode(encoded or "").decode(errors="replace").strip()
                wanted = len(value) <= LONGEST_VALUE and value not in public
                if wanted and not _HARMLESS.fullmatch(last_word):
                    values |= {value, encoded}
        self._values = telling_secrets(values)

    def prose(self, text: str) -> str:
        """Masks a log or a message, in which a word such as `key` or `auth` is only a word."""
        return redact(text, self._values)

    def setting(self, name: str, value: str) -> str:
        """Masks the value of a variable, or of a key in a config map, which may be a whole file."""
        is_file = "\n" in value.strip() and name.endswith(_FILE_TYPES)
        if _is_credential(name, value) and not is_file:
            return MASK
        for lead, whole in _SETTINGS:
            value = _mask_named(lead, whole, value)
        return self.prose(value)

    def object(self, kind: str, body: Body) -> Body:
        """A copy of an object with its credentials masked. A Secret keeps its keys and
        no values.
        """
        if kind != "Secret":
            return dict(self._walk("", body))
        # Built from what may be kept, so that no field, known or future, can carry a value.
        metadata = {
            key: body["metadata"][key] for key in _SECRET_METADATA if key in body["metadata"]
        }
        kept = {key: body[key] for key in ("apiVersion", "kind", "type") if key in body}
        return kept | {"metadata": metadata, "data": dict.fromkeys(part(body, "data"), "")}

    def _walk(self, field: str, value: Any) -> Any:
        if isinstance(value, str):
            return self.prose(value) if field in ("message", "note", "path") else value
        if isinstance(value, list):
            if field in ("command", "args"):
                return self._command(value)
            return [self._walk(field, item) for item in value]
        if not isinstance(value, dict):
            return value
        if field == "binaryData":
            return dict.fromkeys(value, "")
        if field in _FREE_MAPS:
            # Deployment tools keep whole copies of an object in annotations, some compressed.
            return {
                key: self.setting(key, str(item))
                for key, item in value.items()
                if field != "annotations" or not str(item).startswith(("{", "[", "H4sI"))
            }
        if "name" in value and isinstance(value.get("value"), str):
            return value | {"value": self.setting(value["name"], value["value"])}
        return {key: self._walk(key, item) for key, item in value.items() if key != "managedFields"}

    def _command(self, words: list[str]) -> list[str]:
        masked = []
        for at, word in enumerate(words):
            option = words[at - 1] if at else ""
            follows = option.startswith("-") and "=" not in option and _is_credential(option, word)
            # Seen in one line with the words before it, `-p` may turn out to be a password's.
            before = " ".join(w for w in words[:at] if " " not in w) + " "
            short = not redact(before + word).endswith(word)
            hidden = (follows and not word.startswith("-")) or (short and " " not in word)
            masked.append(MASK if hidden else self.setting("", word))
        return masked


def _mask_named(lead: re.Pattern[str], whole: re.Pattern[str], text: str) -> str:
    """Mask the value of each setting whose name is a credential's."""
    pieces, done = [], 0
    for found in lead.finditer(text):
        name, at = found["name"], found.end()
        if at <= done or not _is_credential(name) or _PORT.match(text, at):
            continue
        if setting := whole.match(text, found.start()):
            value = text[at : setting.end()].strip("\"'")
            if _is_credential(name, value):
                pieces += [text[done:at], MASK]
                done = setting.end()
    return "".join([*pieces, text[done:]])
