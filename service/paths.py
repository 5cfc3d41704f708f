"""Messages leave the server without the paths of its files."""

import re
from pathlib import Path

from faultchain.core.settings import Settings


def without_paths(text: str, settings: Settings, *more: Path) -> str:
    """A message about one of the server's own files names the file, and not its folder."""
    own = (
        settings.home,
        settings.policy,
        settings.sources,
        settings.metric_kinds,
        *settings.rules,
        *more,
    )
    folders = {str(each.parent) for path in own if path for each in (path, path.resolve())}
    for folder in sorted(folders - {".", "/"}, key=len, reverse=True):
        text = re.sub(rf"(?<![\w/]){re.escape(folder)}/([^\s/]+/)*", "", text)
    return text
