"""What a command printed, without what a terminal, a wiki or a chat adds to a copy of it."""

import json
import re

# Colours, and the links that systemctl makes of paths.
_ESCAPE = re.compile(r"\x1b(?:\[[\d;]*m|\]8;[^\x07\x1b]*(?:\x07|\x1b\\))")


def printed_text(data: bytes) -> str:
    text = data.decode(json.detect_encoding(data), "replace")
    return _ESCAPE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
