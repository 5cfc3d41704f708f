"""Whether a text that may be anything has some of kubectl's output in it."""

import re

from faultchain.formats.kubernetes.model import Key, Origin
from faultchain.formats.kubernetes.paste import event_rows, extents, layout, statuses, tables
from faultchain.formats.kubernetes.values import AGE
from faultchain.formats.terminal import printed_text, unquoted_lines

_HAS_AGE = re.compile(rf"\s(?:{AGE})(?:\s|$)")
_HEADER = re.compile(r"\s*(?:NAMESPACE\s+)?(?:NAME\s+(?:READY|STATUS|DESIRED)\s|LAST ?SEEN\s)")
# A log's line may have a status in it; a status that was printed alone begins with its own keys.
_QUOTES_STATUS = re.compile(
    r'\s*(?!["\'{\[ ]*"(?:containerID|state|lastState|waiting|terminated)")\S.*\{'
)


def has_kubectl_output(head: str) -> bool:
    """Whether any of a text's first lines looks like something that kubectl printed."""
    lines = unquoted_lines(printed_text(head.encode()))
    return any(_is_sign(lines, at) for at, line in enumerate(lines) if line)


def _is_sign(lines: list[str], at: int) -> bool:
    line = lines[at]
    if extents.STAMPED.match(line) and not (line.startswith('{"') or event_rows.is_event(line)):
        return False
    return bool(
        extents.begins_description(lines, at)
        or layout.SIGN.match(line)
        or _HEADER.match(line)
        or event_rows.is_event(line)
        or (statuses.SIGN.search(line) and not _QUOTES_STATUS.match(line))
        or (_HAS_AGE.search(line) and tables.row_in(line, (), Key("", "", ""), Origin("", 0)))
    )
