"""A tracker's export: each record becomes a ticket, by the names of its columns."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from math import isfinite
from pathlib import Path

import polars as pl

from faultchain.core.times import SECONDS_IN
from faultchain.formats.servicenow import EXPORT_NAMES, IDS_ONLY, SYS_IDS, reference_named_by
from faultchain.formats.tables.numbers import HOLES, AmbiguousNumberError, parse_numbers
from faultchain.formats.tickets.labels import Labels
from faultchain.formats.tickets.markup import from_html, is_html, plain, visible
from faultchain.formats.tickets.outline import Outline
from faultchain.formats.tickets.records import MAP_HINT, ExportRow
from faultchain.formats.tickets.ticket import PROSE, Block, Note, Role, Ticket
from faultchain.formats.time.columns import SPREADSHEET_DAYS, AmbiguousTimeError, parse_times

# An unknown column with this many words in a cell holds prose that its owner may want read.
_PROSE_WORDS = 15
_ORDER = {role: at for at, role in enumerate(Role)}
# A tracker's own codes, in columns such as Jira's `Resolution` and ServiceNow's `Impact`.
_CODE = re.compile(
    r"\d+(?: - \w+)?|done|fixed|resolved|unresolved|duplicate|invalid|incomplete|implemented|later"
    r"|won'?t ?(?:fix|do)|(?:cannot|can't) reproduce|not a (?:problem|bug)|works ?for ?me|declined"
    r"|abandoned|workaround|information provided|auto closed|feedback received|pending closed"
    r"|delivered|moved|inactive|expired|high|medium|low|critical|major|minor"
    r"|(?:un)?solved(?: \(.*)?",
    re.IGNORECASE,
)
# Who wrote a comment, and when: Jira's CSV, then ServiceNow's journal.
_BYLINE = re.compile(
    r"\A[\d/\w-]{6,11} \d\d?:\d\d(?: [AP]M)?;[^;\n]*;"
    r"|^[\d/.-]{8,10} [\d:]{5,8}(?: [AP]M)? - .{1,60} \([\w ]+\)$",
    re.MULTILINE,
)
# A list of updates in one cell, as JSON or as pandas prints it.
_UPDATE = re.compile(r"""["'](?:text|body|content)["']: ?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
_ESCAPE = re.compile(r"\\(?:u[0-9a-f]{4}|x[0-9a-f]{2}|.)")
# A general parser may swap the day and the year of 30/Sep/21, and is a hundred times slower.
_JIRA_TIMES = ("%d/%b/%y %I:%M %p", "%d/%b/%y %H:%M")
# A spreadsheet's number for 1 January 1970.
_EPOCH_DAY = 25_569


def read_export(
    path: Path, items: Iterable[ExportRow | Note], labels: Labels
) -> Iterator[Ticket | Note]:
    """The tickets in the rows of a tracker's export, and notes on what was left out."""
    file, records = str(path), []
    for item in items:
        if isinstance(item, Note):
            yield item
        else:
            records.append(item)
    if not records:
        yield Note(file, "It holds no tickets.")
    yield from _name_references(file, records, labels)
    yield from _unknown_columns(file, records, labels)
    notes: list[Note] = []
    times = list(_starts_and_ends(file, records, labels, notes))
    yield from notes
    _plain_durations(records, labels)
    yield from _tickets(path, records, times, labels)


def _name_references(file: str, records: Sequence[ExportRow], labels: Labels) -> Iterator[Note]:
    """A component's name takes the place of its ServiceNow id. No other such id is kept either."""

    def role_of(name: str) -> Role:
        return (labels.column(name) or (Role.IGNORE,))[0]

    unnamed: dict[str, None] = {}
    for record in records:
        cells, ids = [], []
        for name, text in record.cells:
            if not labels.column(name) and role_of(reference_named_by(name)) is Role.COMPONENTS:
                cells.append((reference_named_by(name), text))
            elif role_of(name) not in (Role.ID, Role.IGNORE) and re.match(SYS_IDS, text):
                ids.append(name)
            else:
                cells.append((name, text))
        unnamed |= dict.fromkeys(name for name in ids if name not in dict(cells))
        record.cells[:] = cells
    for name in unnamed:
        yield Note(f"{file}, column {name!r}", f"{IDS_ONLY} {EXPORT_NAMES}")


def _unknown_columns(file: str, records: Sequence[ExportRow], labels: Labels) -> Iterator[Note]:
    names = (
        name
        for record in records
        for name, text in record.cells
        if not labels.column(name) and text.count(" ") >= _PROSE_WORDS
    )
    for name in dict.fromkeys(names):
        yield Note(f"{file}, column {name!r}", f"Its name is not known. Rename it. {MAP_HINT}")


def _tickets(
    path: Path,
    records: Sequence[ExportRow],
    times: Sequence[Sequence[datetime | None]],
    labels: Labels,
) -> Iterator[Ticket | Note]:
    file = str(path)
    ids = [(_best(record, Role.ID, labels) or "").removesuffix(".0") for record in records]
    has_ids = any(ids)
    alike: Counter[str] = Counter()
    for record, id, opened, closed in zip(records, ids, *times, strict=True):
        if has_ids and not id and len(record.cells) == 1:
            yield Note(f"{file}, {record.position}", "It has one cell and no id, like a footer.")
            continue
        title = plain(visible(_cell_text(_best(record, Role.TITLE, labels) or "")))
        blocks, headings = _blocks(record, title, labels)
        # What is least likely to change when the ticket is edited.
        words = (word for block in blocks for word in block.text.split())
        identity = f"{title} {opened}" if title and opened else " ".join([title, *words])
        # Two alerts of one minute are still two rows.
        alike[identity] += 1
        digest = hashlib.sha256(f"{identity} {alike[identity]}".encode()).hexdigest()
        yield Ticket(
            id=id or f"{path.stem}-{digest[:10]}",
            has_own_id=bool(id),
            file=file,
            position=record.position,
            title=title,
            blocks=blocks,
            headings=headings,
            opened=opened,
            closed=closed,
        )


def _starts_and_ends(
    file: str, records: Sequence[ExportRow], labels: Labels, notes: list[Note]
) -> Iterator[Sequence[datetime | None]]:
    """Yields the tickets' starts, then their ends, and adds a note for any that is unreadable."""
    starts, ends = (
        pl.Series([_best(record, role, labels) for record in records], dtype=pl.String)
        for role in (Role.START, Role.END)
    )
    for role, texts, others in ((Role.START, starts, ends), (Role.END, ends, starts)):
        try:
            times = _read_times(texts, others)
        except AmbiguousTimeError as error:
            times = [None] * len(records)
            problem = f"No {role} time in the file was read. {error.problem} Write 2025-01-31."
            notes.append(Note(f"{file}, {records[error.row].position}", problem))
        else:
            filled = (~texts.str.to_lowercase().is_in(HOLES)).arg_true()
            if rows := [row for row in filled if times[row] is None]:
                problem = (
                    f"{texts[rows[0]][:40]!r} is no {role} time, so it gives no duration"
                    f" ({len(rows)} of {len(records)} tickets). Write 2025-01-31 14:05."
                )
                notes.append(Note(f"{file}, {records[rows[0]].position}", problem))
        yield times


def _read_times(texts: pl.Series, others: pl.Series) -> list[datetime | None]:
    """Parses a column of times. `others` may show whether the day or the month comes first."""
    try:
        return _as_times(texts)
    except AmbiguousTimeError:
        with suppress(AmbiguousTimeError):
            return _as_times(pl.concat([texts, others]))[: len(texts)]
        raise


def _as_times(texts: pl.Series) -> list[datetime | None]:
    jira = (texts.str.to_datetime(each, strict=False).dt.to_string("%F %T") for each in _JIRA_TIMES)
    # A date cell that lost its format. As an epoch it would be in 1970, which no ticket is from.
    days = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    seconds = ((days - _EPOCH_DAY) * SECONDS_IN["day"]).round().cast(pl.Int64, strict=False)
    epochs = pl.when(days.is_between(*SPREADSHEET_DAYS)).then(seconds.cast(pl.String))
    return parse_times(pl.select(pl.coalesce(*jira, epochs, texts)).to_series(), "UTC").to_list()


def _plain_durations(records: Sequence[ExportRow], labels: Labels) -> None:
    """Whether `1.440` is over a thousand shows only in the rest of its column."""
    columns: dict[str, list[tuple[ExportRow, int]]] = defaultdict(list)
    for record in records:
        for at, (name, _) in enumerate(record.cells):
            if (known := labels.column(name)) and known[0] is Role.DURATION:
                columns[name].append((record, at))
    for name, cells in columns.items():
        with suppress(AmbiguousNumberError):
            numbers = parse_numbers(pl.Series([record.cells[at][1] for record, at in cells]))
            for (record, at), number in zip(cells, numbers, strict=True):
                if number is not None and isfinite(number):
                    record.cells[at] = name, f"{number:.15g}"


def _best(record: ExportRow, role: Role, labels: Labels) -> str | None:
    known = ((labels.column(name), text) for name, text in record.cells)
    return min(((k[1], text) for k, text in known if k and k[0] is role), default=(0, None))[1]


def _blocks(
    record: ExportRow, title: str, labels: Labels
) -> tuple[list[Block], list[tuple[int, str]]]:
    """A record's blocks and headings, in the order of a story whatever that of the columns."""
    blocks: list[Block] = []
    headings: list[tuple[int, str]] = []
    known = [
        (*column, name, text) for name, text in record.cells if (column := labels.column(name))
    ]
    for role, _, name, text in sorted(known, key=lambda cell: (_ORDER[cell[0]], cell[1])):
        if role is Role.TITLE and title not in plain(_cell_text(text)):
            # A `Summary` beside a `Title` is the ticket's text.
            role = Role.SUMMARY if " " in text else Role.IGNORE
        if role in PROSE:
            if text != title and not _CODE.fullmatch(text):
                cell = Outline(labels, role, f"column {name}").read(_cell_text(text))
                headings += [(len(blocks) + at, each) for at, each in ((0, name), *cell.headings)]
                blocks += cell.blocks
        elif role not in (Role.IGNORE, Role.ID, Role.TITLE, Role.START, Role.END):
            headings += [] if role is Role.PERSON else [(len(blocks), name)]
            blocks.append(Block(role, text, f"column {name}"))
    return blocks, headings


def _cell_text(text: str) -> str:
    if text.startswith("[{") and (updates := _UPDATE.findall(text)):
        return "\n\n# Description\n".join(_ESCAPE.sub(_unescaped, each[1:-1]) for each in updates)
    text = _BYLINE.sub("", text)
    return from_html(text) if is_html(text) else text


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[0][1:]
    if len(code) > 1:
        return chr(int(code[1:], 16)).encode(errors="ignore").decode()
    return {"n": "\n", "r": "", "t": " "}.get(code, code)
