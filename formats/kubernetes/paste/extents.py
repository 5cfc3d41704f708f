"""Where each thing that was printed ends, in a text that has several in a row."""

import re
from collections.abc import Sequence

from faultchain.formats.kubernetes.paste import event_rows, layout, tables
from faultchain.formats.kubernetes.paste.commands import command_in
from faultchain.formats.kubernetes.paste.event_rows import is_event
from faultchain.formats.terminal import ELISION, FENCE, indent_of

UNIT_LINE = re.compile(r"\s*(?:Loaded: (?:loaded|masked|not-found|bad-setting)|Active: [a-z]+ \()")
STAMPED = re.compile(
    r"\s*(?:\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d:\d\d:\d\d|[IWEF]\d{4} |[A-Z][a-z]{2} +\d+ \d\d:"
    r'|time=|ts=|level=|\{"|Traceback |panic: )'
)
"""The start of what is surely a log's line."""

_NAME = re.compile(r"\s*Name:[ \t]+\S+$")
_AFTER_NAME = re.compile(r"\s*(?:Namespace|Labels|Roles|IsDefaultClass|Selector):")
_YAML_LINE = re.compile(r"""\s*(?:$|#|---$|-(?: |$)|["']?[a-z][\w./-]*["']?:(?: |$)|\{\w+:)""")
_JSON_LINE = re.compile(r'\s*(?:$|["{}\[\]])')
# The kubelet keeps at most this many lines of a container's log as its last message.
_LONGEST_MESSAGE = 80


def begins_description(lines: Sequence[str], at: int) -> bool:
    """Whether an object's description begins at this line. It takes two lines to tell, since a
    config map's data may have one that begins with `Name:`.
    """
    if not _NAME.match(lines[at]) or at + 1 == len(lines):
        return False
    following = lines[at + 1]
    # A quota's name stands indented in its namespace's description.
    return bool(_AFTER_NAME.match(following)) and indent_of(lines[at]) <= indent_of(following)


def is_boundary(line: str, margin: int) -> bool:
    """Whether a line is a code fence or a command. One indented past `margin` is part
    of a value.
    """
    return bool(line[: margin + 1].strip()) and (line.strip() == FENCE or bool(command_in(line)))


def end_of_output(lines: Sequence[str], at: int) -> int:
    """The index of the next command or code fence after `at`, or else the number of lines."""
    margin = indent_of(lines[at])
    deeper = " " * (margin + 1)
    outer = (n for n in range(at + 1, len(lines)) if not lines[n].startswith(deeper))
    ends = (n for n in outer if is_boundary(lines[n], margin))
    return next(ends, len(lines))


def end_of_description(lines: Sequence[str], at: int) -> int:
    """The index just past the description that begins at `at`. Its events are not part of it."""
    if begins_description(lines, at) and (end := _end_of_whole(lines, at)):
        return end
    margin, end, is_adrift, resume = indent_of(lines[at]), at + 1, False, 0
    label = layout.label_of(lines[at])
    for n in range(at + 1, len(lines)):
        line = lines[n]
        if n < resume or not line:
            continue
        if _begins_another(lines, n, margin):
            break
        if layout.is_described(line) or ELISION.fullmatch(line):
            margin, end, is_adrift = min(margin, indent_of(line)), n + 1, False
            resume, label = _end_of_message(lines, n), layout.label_of(line)
        elif indent_of(line) > margin and not is_adrift:
            end = n + 1
        elif label == "Environment" and end == n and layout.label_of(line):
            # A variable that has lost its indentation may be a password, and is no log's line.
            end = n + 1
        elif STAMPED.match(line) or not (lines[n - 1] or layout.label_of(line)):
            break
        else:
            # It is part of the description only if more of that follows.
            is_adrift = True
    return end


def _end_of_whole(lines: Sequence[str], at: int) -> int | None:
    """The end of a description as kubectl printed it. None for that of a pod, a node or a claim
    that is cut short, which anything may follow.
    """
    margin, labels, is_data = indent_of(lines[at]), set(), False
    for n in range(at + 1, len(lines)):
        line = lines[n]
        if not line[: margin + 1].strip():
            continue
        label = layout.label_of(line)
        if label == "Events" and event_rows.HEADING.match(line):
            return n
        if begins_description(lines, n) or (not is_data and is_boundary(line, margin)):
            break
        # A config map's data may be anything, a script or a page of Markdown too.
        is_data |= line.strip() == "====" and "Type" not in labels
        labels.add(label)
    else:
        n = len(lines)
    return None if labels & {"Node", "Containers", "StorageClass", "Roles"} and not is_data else n


def _end_of_message(lines: Sequence[str], at: int) -> int:
    """The index past a container's last message, which may be a piece of its log; else 0."""
    if layout.label_of(lines[at]) != "Message":
        return 0
    for n in range(at + 1, min(at + _LONGEST_MESSAGE + 2, len(lines))):
        if layout.is_described(lines[n]) or is_boundary(lines[n], 0):
            return n if layout.label_of(lines[n]) == "Exit Code" else 0
    return 0


def _begins_another(lines: Sequence[str], at: int, margin: int) -> bool:
    return is_boundary(lines[at], margin) or begins_block(lines, at) or is_event(lines[at])


def begins_block(lines: Sequence[str], at: int) -> bool:
    """Whether a description, a table or a unit's status has its first line here."""
    headings = (event_rows.HEADING, tables.HEADER, UNIT_LINE)
    return begins_description(lines, at) or any(each.match(lines[at]) for each in headings)


def end_of_document(lines: Sequence[str], at: int) -> int:
    """The index just past the YAML or JSON that begins at `at`; `at` itself if none does."""
    margin = indent_of(lines[at])
    shape = _JSON_LINE if lines[at].lstrip()[0] in '"{[' else _YAML_LINE
    for n in range(at, len(lines)):
        line = lines[n]
        if n > at and line.startswith(" " * (margin + 1)) and not is_event(line):
            continue
        fits = shape.match(line) or ELISION.fullmatch(line)
        if not fits or is_boundary(line, margin) or (n > at and STAMPED.match(line)):
            return n
        margin = min(margin, indent_of(line)) if line else margin
    return len(lines)
