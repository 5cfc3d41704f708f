"""A diagnosis for a terminal or for Markdown. Text from the data stays text in both."""

import re

from rich.console import Console
from rich.table import Table
from rich.text import Text

from faultchain.api.cli.output import printable
from faultchain.api.cli.view import Line, sections, verdict
from faultchain.engine.diagnosis import Diagnosis, Status

_COLOURS = {
    Status.DIAGNOSED: "red",
    Status.SUSPECTED: "yellow",
    Status.INSUFFICIENT_EVIDENCE: "blue",
    Status.NO_ANOMALY: "green",
}
_MARKUP = re.compile(r"[\\`*\[\]<>|~&#!]|(?<!\w)_|_(?!\w)")


def print_diagnosis(diagnosis: Diagnosis) -> None:
    console = Console()
    heading = Text(f" {verdict(diagnosis)} ", f"bold reverse {_COLOURS[diagnosis.status]}")
    console.print(heading + Text(f"  {printable(diagnosis.title or '')}"))
    console.print(Text(printable(diagnosis.summary), "bold"), end="\n\n")
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for section in sections(diagnosis):
        grid.add_row(section.label, Text("\n").join(map(_styled, section.lines)))
    console.print(grid)
    console.print(Text(f"\nStored. For all of it: faultchain show {diagnosis.id} --json", "dim"))


def to_markdown(diagnosis: Diagnosis) -> str:
    title = f": {_escaped(diagnosis.title)}" if diagnosis.title else ""
    parts = [f"# {verdict(diagnosis)}{title}", f"**{_escaped(diagnosis.summary)}**"]
    for section in sections(diagnosis):
        parts += [f"## {section.label}", "\n".join(map(_bullet, section.lines))]
    rows = [
        f"| {each.id} | {_escaped(each.entity)} | {each.time:%Y-%m-%d %H:%M:%S} |"
        f" {_escaped(each.fact)} | {_escaped(each.source.file)}"
        f"{''.join(f':{line}' for line in each.source.lines)} |"
        for each in diagnosis.evidence
    ]
    if rows:
        header = ["| Id | Entity | Time (UTC) | Fact | Source |", "|---|---|---|---|---|"]
        parts += ["## Evidence", "\n".join(header + rows)]
    return "\n\n".join([*parts, f"Diagnosis `{diagnosis.id}`\n"])


def _styled(line: Line) -> Text:
    text = Text()
    text.append(printable(line.text), "green" if line.is_command else "")
    return text.append(f"  {printable(line.source)}" if line.source else "", "dim")


def _bullet(line: Line) -> str:
    text = _code(line.text) if line.is_command else _escaped(line.text)
    return f"- {text} ({_code(line.source)})" if line.source else f"- {text}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _code(text: str) -> str:
    if "`" not in text:
        return f"`{printable(text)}`"
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return f"{fence} {printable(text)} {fence}"
