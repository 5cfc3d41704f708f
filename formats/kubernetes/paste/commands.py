"""The command on a shell's prompt line, which says what the output below it is about."""

import re
from typing import NamedTuple

from faultchain.formats.kubernetes.kinds import kind_named
from faultchain.formats.kubernetes.model import Key
from faultchain.formats.terminal import COMMAND_LINE, OPTIONS_WITH_VALUE, subject_of

UNIT = "Unit"
"""In a key, the kind of a systemd unit."""

_TOOL = (
    r"(?:(?:sudo|watch|time|k3s|minikube) |microk8s[ .])*(?:\S*/)?"
    r"(?P<tool>[Kk]ubectl|oc|kc?|systemctl)(?:\.exe|\.sh)?(?P<arguments> .*)"
)
_TYPED = re.compile(
    rf"\s*(?:(?:\S.{{0,120}}?)??[$#>%;&\u276f\u2717\u00bb\u03bb] *|\u279c.{{0,80}}? )??{_TOOL}"
)
_ANY_COMMAND = re.compile(COMMAND_LINE)
_VERBS = ("get", "describe", "logs", "log", "events")
_ANY_VERB = (*_VERBS, "status")
_OPTION = re.compile(r"(--[\w-]+|-\w)=?(.*)")
_NAME = re.compile(r"[a-z0-9][\w.@-]*")
_APP_LABEL = re.compile(r"(?:app|name)=([\w.-]+)")
_LONGEST = 1000


class Command(NamedTuple):
    """A command in pasted text: its verb, and the object and container that it asks about."""

    verb: str = ""
    """kubectl's; `logs` for journalctl and docker too. Empty for any other command."""
    about: Key = Key("", "", "")
    """With only those parts that it gives."""
    container: str = ""
    previous: bool = False


def command_in(line: str) -> Command | None:
    """The command on a line, with or without its prompt; None if the line is no command."""
    if len(line) > _LONGEST:
        return None
    # Most lines have no verb, and to look for one is much quicker than to try every prompt.
    typed = _TYPED.fullmatch(line) if any(map(line.__contains__, _ANY_VERB)) else None
    command = typed and _parsed(typed["tool"], typed["arguments"])
    if command or not _ANY_COMMAND.match(line):
        return command
    name = subject_of(line)
    return (
        Command("logs", Key(UNIT if "journalctl" in line else "", "", name)) if name else Command()
    )


def _parsed(tool: str, arguments: str) -> Command | None:
    words, options = _split(arguments)
    if tool == "systemctl":
        return Command() if "status" in words else None
    if not words or words[0] not in _VERBS:
        return None
    verb, *named = words
    if verb.startswith("log"):
        verb, named = "logs", named if "/" in "".join(named[:1]) else ["pod", *named]
    word, name, container, *_ = (*"/".join(named).split("/"), "", "", "")
    kind = kind_named(word) or ""
    if verb == "logs" or not container:
        label = _APP_LABEL.search(options.get("-l") or options.get("--selector", ""))
        name = _name(name) or (label[1] if label else "")
    else:
        name = container = ""
    namespace = _name(options.get("-n") or options.get("--namespace", ""))
    return Command(
        verb,
        Key("", namespace, "") if kind == "Event" else Key(kind, namespace, name),
        _name(options.get("-c") or options.get("--container") or container),
        "-p" in options or "--previous" in options,
    )


def _split(arguments: str) -> tuple[list[str], dict[str, str]]:
    """The plain words and the options, up to a pipe or a redirection."""
    words, options = [], {}
    first = re.split(r"[|;&]| \d?>| #", arguments)[0].rstrip(" :")
    given = (word.strip("'\"") for word in first.split())
    for word in given:
        if option := _OPTION.fullmatch(word):
            options[option[1]] = next(given, "") if word in OPTIONS_WITH_VALUE else option[2]
        elif word != "--":
            words.append(word)
    return words, options


def _name(word: str) -> str:
    """Nothing for a variable or a placeholder, such as `$POD` or `<pod>`."""
    return word if _NAME.fullmatch(word) else ""
