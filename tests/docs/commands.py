"""The product's commands and their options."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from typer.main import get_command

from faultchain.api.cli.app import app

Words = tuple[str, ...]


def _walk(command: Any, words: Words) -> Iterator[tuple[Words, set[str]]]:
    options = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    yield words, {"--help", *options}
    for name, child in getattr(command, "commands", {}).items():
        yield from _walk(child, (*words, name))


OPTIONS = dict(_walk(get_command(app), ()))
GROUPS = {words[:-1] for words in OPTIONS if words}


def unknown_in(arguments: Sequence[str]) -> list[str]:
    """Of the arguments after `faultchain`, the commands and options that do not exist."""
    words: Words = ()
    for argument in arguments:
        if words not in GROUPS or not re.fullmatch(r"[a-z][a-z-]*", argument):
            break
        words += (argument,)
    if words == ("collect",):
        words += ("question",)  # Its default.
    if words not in OPTIONS:
        return [" ".join(words)]
    options = (each.partition("=")[0] for each in arguments if re.match(r"--?[a-z]", each))
    return [option for option in options if option not in OPTIONS[words]]
