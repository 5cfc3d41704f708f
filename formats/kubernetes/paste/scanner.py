"""Walks a text from top to bottom, and hands each thing in it to its reader.

What is none of kubectl's output is kept as a log.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from textwrap import dedent

from faultchain.core.errors import InputError
from faultchain.formats.json_yaml import json_documents, yaml_documents
from faultchain.formats.kubernetes.contents import FileContents, ObjectRecord, note_lists
from faultchain.formats.kubernetes.events import EventRecord
from faultchain.formats.kubernetes.model import DumpedLog, Key, Origin
from faultchain.formats.kubernetes.objects import read_document
from faultchain.formats.kubernetes.paste import event_rows, extents, layout, statuses, tables
from faultchain.formats.kubernetes.paste.commands import UNIT, Command, command_in
from faultchain.formats.kubernetes.paste.descriptions import read_description
from faultchain.formats.kubernetes.paste.layout import Numbered
from faultchain.formats.kubernetes.paste.naming import named_in
from faultchain.formats.systemd import unit_titled
from faultchain.formats.terminal import ELISION, FENCE

_NOBODY = Key("", "", "")
# kubectl's own remarks, and the rules under a table's header.
_CHATTER = re.compile(
    r'\s*(?:Warning: \S+ \w+ is deprecated|Defaulted container "|Defaulting container name'
    r"|No resources found|Found \d+ pods, using |[-\s]+$|\^C$)"
)
_KIND_KEY = re.compile(
    r"""^[ {-]*["']?(?:kind|apiVersion)["']?:|"(?:apiVersion|items|metadata)":""", re.M
)
_JSON_START = re.compile(r'\s*(?:\[\s*)?(?:[{\[]$|\{\s*["}]|\[\s*\])')
_ONE_LINE_LOG = re.compile(r'\s*\{\s*"(?!kind"|apiVersion"|items"|metadata")')
_UNIT_FIELD = re.compile(
    r"\s+(?:[A-Z][\w -]+: |[\u2500-\u257f|`]|\S+:\S)|\s{8}|[A-Z][\w -]{2,11}: "
)
# An event's message goes on for at most this many lines before the next row.
_LONGEST_MESSAGE = 60


@dataclass(slots=True)
class _Subject:
    """The object that the latest lines are about, and those of them that do not name it."""

    key: Key = _NOBODY
    entry: ObjectRecord | None = None
    event_records: list[EventRecord] = field(default_factory=list)


def scan(contents: FileContents, lines: list[str]) -> bool:
    """Adds what the lines hold. False if none of them is known for a command's output."""
    scanner = _Scanner(contents, lines)
    scanner.run()
    return scanner.has_output


class _Scanner:
    """Each reader takes a line's index, and returns that of the next if the line was its own."""

    def __init__(self, contents: FileContents, lines: list[str]) -> None:
        self._contents, self._lines = contents, lines
        self.has_output = False
        self._command = Command()
        self._subject = _Subject()
        self._writer = _NOBODY
        """Whose a log is that no command names."""
        self._logs: dict[Command, list[int]] = defaultdict(list)
        self._rows: dict[Key, ObjectRecord] = {}
        self._starting: dict[Key, ObjectRecord] = {}
        self._described: list[ObjectRecord] = []
        self._columns: list[str] = []
        self._expects_events = False
        self._no_description_before = self._no_document_before = 0

    def run(self) -> None:
        readers = (self._events, self._table, self._unit, self._description, self._document)
        at = 0
        while at < len(self._lines):
            line = self._lines[at]
            if not line or line.strip() == FENCE:
                self._columns = []
            elif command := command_in(line):
                self._begin(command)
            elif end := next(filter(None, (read(at) for read in readers)), None):
                self.has_output, at = True, end
                continue
            elif not _CHATTER.match(line) and not ELISION.fullmatch(line):
                self._log(at)
            at += 1
        self._finish()

    def _begin(self, command: Command) -> None:
        self._close_subject()
        self._command, self._columns, self._expects_events = command, [], False
        self.has_output |= command.verb == "logs"

    def _events(self, at: int) -> int | None:
        line = self._lines[at]
        if event_rows.HEADING.match(line):
            if self._subject.event_records and line.strip() == "Events:":
                self._close_subject()
            self._expects_events = True
            return at + 1
        seen = event_rows.event_in(line, self._contents.file, at + 1, expected=self._expects_events)
        if seen is None:
            return None
        self._expects_events = True
        end = self._end_of_message(seen, at)
        seen.message = "\n".join([seen.message, *filter(None, self._lines[at + 1 : end])])
        if seen.about.name:
            seen.about = seen.about._replace(namespace=seen.about.namespace or self._namespace)
        else:
            self._subject.event_records.append(seen)
        self._contents.event_records.append(seen)
        return end

    def _end_of_message(self, seen: EventRecord, at: int) -> int:
        """The index past an event's message. Lines between two rows go on with the first; after
        the last row, they may be a log.
        """
        lines, own = self._lines, at + 1
        for n in range(at + 1, min(at + _LONGEST_MESSAGE, len(lines))):
            line = lines[n]
            if event_rows.is_event(line, expected=True):
                return n if not ELISION.fullmatch(lines[n - 1]) else own
            is_other = extents.is_boundary(line, len(line)) or extents.begins_block(lines, n)
            if is_other or layout.SIGN.match(line) or self._row(n):
                break
            if (
                own == n
                and line
                and not extents.STAMPED.match(line)
                and not ELISION.fullmatch(line)
            ):
                own += 1
        return own if seen.type != "Normal" and seen.reason != "BackOff" else at + 1

    def _table(self, at: int) -> int | None:
        line = self._lines[at]
        if tables.HEADER.match(line):
            self._columns = tables.columns_of(line)
        elif entry := self._row(at):
            earlier = self._rows.get(entry.key)
            rows = self._starting if tables.is_starting(line) else self._rows
            rows[entry.key] = tables.followed_by(earlier, entry) if earlier else entry
        elif not self._columns or "  " not in line.strip() or extents.STAMPED.match(line):
            return None
        elif layout.label_of(line):
            self._columns = []
            return None
        self._close_subject()
        self._writer = _NOBODY
        return at + 1

    def _row(self, at: int) -> ObjectRecord | None:
        origin = Origin(self._contents.file, at + 1)
        return tables.row_in(self._lines[at], self._columns, self._command.about, origin)

    def _unit(self, at: int) -> int | None:
        """Passes over the head of `systemctl status`. The journal's lines below it are a log."""
        lines = self._lines
        name = unit_titled(lines[at], lines[at + 1 : at + 3])
        if not name and not extents.UNIT_LINE.match(lines[at]):
            return None
        self._begin(Command("logs", Key(UNIT, "", name or "")))
        ends = (n for n in range(at + 1, len(lines)) if not _UNIT_FIELD.match(lines[n]))
        return next(ends, len(lines))

    def _description(self, at: int) -> int | None:
        lines = self._lines
        has_start = extents.begins_description(lines, at)
        if not has_start and (at < self._no_description_before or not self._may_be_described(at)):
            return None
        end = extents.end_of_description(lines, at)
        is_expected = has_start or self._command.verb == "describe"
        if not is_expected and not any(map(layout.SIGN.match, lines[at:end])):
            self._no_description_before = end
            return None
        block = self._numbered(at, end)
        self._open_subject(*read_description(self._contents, block, has_start=has_start))
        if self._subject.entry is None:
            self._add_conditions(block)
        return end

    def _may_be_described(self, at: int) -> bool:
        following = self._lines[at + 1 : at + 2]
        is_name = self._lines[at].endswith(":") and any(map(layout.is_described, following))
        return layout.is_described(self._lines[at]) or (
            is_name and " " not in self._lines[at].strip()
        )

    def _document(self, at: int) -> int | None:
        lines = self._lines
        if at < self._no_document_before:
            return None
        end = extents.end_of_document(lines, at)
        text = "\n".join(lines[at:end])
        is_json = bool(_JSON_START.match(lines[at]))
        is_log = _ONE_LINE_LOG.match(text) and text.endswith("}") and any(lines[end : end + 1])
        is_alone = is_json and not self.has_output and not self._logs
        gaps: list[str] = []
        if (is_alone or _KIND_KEY.search(text)) and not is_log:
            # A value may run on in lines that look like neither.
            for stop in dict.fromkeys((extents.end_of_output(lines, at), end)):
                found = self._objects(at, stop, is_json=is_json)
                if not found.gaps or (stop == end and (found.entries or found.event_records)):
                    self._take(found, at, stop)
                    return stop
                gaps = found.gaps
        block = self._numbered(at, end)
        if any(statuses.SIGN.search(line) for _, line in block) and self._status(block):
            return end
        self._contents.gaps += gaps
        self._no_document_before = end
        return end if gaps else None

    def _objects(self, at: int, end: int, *, is_json: bool) -> FileContents:
        found, block = FileContents(self._contents.file), self._lines[at:end]
        elided = {n for n, dots in enumerate(map(ELISION.fullmatch, block)) if dots}
        text = "\n".join("" if n in elided else line for n, line in enumerate(block))
        text = "\n" * at + (dedent(text) if text[:1] == " " else text)
        try:
            for document in (json_documents if is_json else yaml_documents)(found.file, text):
                read_document(found, document)
        except InputError as error:
            found.gaps.append(str(error))
        # YAML may end a document with three dots too.
        if any("".join(block[n + 1 : n + 2]) not in ("", "---") for n in elided):
            found.entries = [entry._replace(partial=entry.live) for entry in found.entries]
            found.lists.clear()
        return found

    def _take(self, found: FileContents, at: int, end: int) -> None:
        contents = self._contents
        contents.entries += found.entries
        contents.event_records += found.event_records
        contents.lists += found.lists
        contents.unused |= found.unused
        contents.gaps += found.gaps
        self._close_subject()
        if len(found.entries) == 1:
            self._writer = found.entries[0].key
        elif len(found.unused) == 1 and not found.entries and not found.event_records:
            self._status(self._numbered(at, end), kind=min(found.unused).partition(".")[0])

    def _status(self, block: Numbered, kind: str = "") -> bool:
        """Reads a piece of one object's status. Those of several cannot be told apart."""
        if sum(line.strip(' -"').startswith(("metadata:", 'metadata":')) for _, line in block) > 1:
            return False
        described = statuses.as_description(block)
        key, entry = _NOBODY, None
        if described:
            key, entry = read_description(self._contents, described, has_start=False)
        self._open_subject(key._replace(kind=kind or key.kind), entry)
        self._add_conditions(block)
        return bool(entry or self._subject.event_records)

    def _add_conditions(self, block: Numbered) -> None:
        for seen in statuses.failed_conditions(block, self._contents.file):
            self._subject.event_records.append(seen)
            self._contents.event_records.append(seen)

    def _open_subject(self, key: Key, entry: ObjectRecord | None) -> None:
        earlier = self._subject
        if not key.name and not earlier.event_records and (entry is None or earlier.entry is None):
            # Two pieces of one description, with something else between them.
            key = earlier.key if earlier.key.name else key
            self._subject = _Subject(key, entry or earlier.entry)
        else:
            self._close_subject()
            self._subject = _Subject(key, entry)
        self._columns, self._expects_events = [], False

    def _close_subject(self) -> None:
        subject, self._subject = self._subject, _Subject()
        if subject == self._subject:
            return
        asked = self._command.about if self._command.verb != "logs" else _NOBODY
        kinds = (subject.key.kind, asked.kind, *(seen.about.kind for seen in subject.event_records))
        kind = next(filter(None, kinds), "Pod")
        messages = [seen.message for seen in subject.event_records]
        messages += [subject.entry.origin.text] if subject.entry and not subject.key.name else []
        told = None if subject.key.name else named_in(kind, messages)
        keys = (subject.key, told or _NOBODY, asked if asked.kind in ("", kind) else _NOBODY)
        namespace, name = (next(filter(None, (key[n] for key in keys)), "") for n in (1, 2))
        self._writer = key = Key(kind, namespace, name)
        for seen in subject.event_records:
            seen.about, seen.described = key, True
        if subject.entry:
            self._described.append(subject.entry._replace(key=key))

    def _log(self, at: int) -> None:
        if self._command.verb == "logs":
            self._logs[self._command].append(at)
            return
        if self._subject.event_records:
            self._close_subject()
        self._expects_events = False
        about = self._subject.key if self._subject.key.name else self._writer
        self._logs[Command(about=about)].append(at)

    def _finish(self) -> None:
        self._close_subject()
        contents = self._contents
        contents.entries += [*self._described, *(self._rows or self._starting).values()]
        if not contents.gaps:
            note_lists(contents, self._described, whole=False)
        for command, numbers in self._logs.items():
            own = set(numbers)
            span = range(numbers[0], numbers[-1] + 1)
            text = "\n".join(self._lines[n] if n in own else "" for n in span)
            log = DumpedLog(
                pod=command.about._replace(kind=command.about.kind or "Pod"),
                container=command.container,
                previous=command.previous,
                origin=Origin(contents.file, numbers[0] + 1, dedent(text)),
            )
            contents.logs.append(log)

    @property
    def _namespace(self) -> str:
        return self._command.about.namespace

    def _numbered(self, at: int, end: int) -> Numbered:
        return list(enumerate(self._lines[at:end], at + 1))
