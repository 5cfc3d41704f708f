"""The catalogue of known errors: finds which of them each record tells of."""

import operator
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce

import polars as pl

from faultchain.core.events import Level
from faultchain.formats.logs.batches import in_slices
from faultchain.formats.logs.root_errors import root_errors
from faultchain.matchers.catalogue import built_in_clues, built_in_error
from faultchain.matchers.known_errors.model import ErrorKind, KnownError, in_any_case
from faultchain.matchers.known_errors.similar_wordings import SimilarWordings
from faultchain.matchers.language.conditions import captures
from faultchain.matchers.runtime.literal_prefilter import clues_in, could_match

# The rest of a record is frames and payload, which cost time and say nothing new.
LONGEST_RECORD = 20_000

# Of the errors that fit one record, the first of these wins: its kind, and whether it is in the
# root of the stack trace. A specific notice comes before a general pattern, since it knows better.
_TELLING = (ErrorKind.CAUSE, ErrorKind.NOTICE, ErrorKind.GENERAL, ErrorKind.FALLBACK)
_PRECEDENCE = (
    *((kind, True) for kind in _TELLING),
    *((kind, False) for kind in _TELLING if kind is not ErrorKind.NOTICE),
    (ErrorKind.EFFECT, True),
    (ErrorKind.NOTICE, False),
    (ErrorKind.EFFECT, False),
)
# Anyone can put an error's words in a URL, or in the name of their browser.
_REQUEST_TARGET = r"\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) (/[^\n]*?)(?: HTTP/| [2-4][0-9][0-9]\b)"
_SERVED_WELL = r'HTTP/[0-9.]+" [23][0-9][0-9] [0-9]+ "'
_DENIALS = (" no ", " not ", " without ", " on ", " if ", "On")
_IS_ROUTINE = pl.col("level").is_in([Level.DEBUG, Level.INFO]).fill_null(False)
# Python prints each frame's source line, which may quote an error that was never raised.
_SOURCE_LINES = r'(\n *File "[^\n]*)(?:\n    [^\n]*)+'
_RECORD = ("entity", "time", "message", "level", "fields")
_SCHEMA = {
    "row": pl.UInt32,
    **dict.fromkeys(("known_error", "error_kind", "phrase", "peer_product"), pl.String),
    "peer_address": pl.String,
}


@dataclass(frozen=True)
class Catalogue:
    """The built-in known errors, which are read only when needed, and the user's."""

    own: Mapping[str, KnownError] = field(default_factory=dict)
    disabled: frozenset[str] = frozenset()

    def __contains__(self, id: str) -> bool:
        return id in self._clues_by_id

    def __iter__(self) -> Iterator[str]:
        return iter(self._clues_by_id)

    def __getitem__(self, id: str) -> KnownError:
        return self.own.get(id) or built_in_error(id)

    def recognise(self, records: pl.DataFrame) -> pl.DataFrame:
        """For each record that tells of a known error: its `row`, the `known_error`'s id and its
        `error_kind`, the `phrase` that matched, and the `peer_product` and `peer_address` at fault.

        Records have an `entity`, a `time`, a `level`, a `message` and the JSON of their `fields`.
        That is searched after the message, unless the level says that all is well.
        """
        if not records["message"].count():
            return pl.DataFrame(schema=_SCHEMA)
        records = records.select(_RECORD).with_row_index("row")
        found = in_slices(self._recognised, records)
        found = found.hstack(records.select("entity", "time")[found["row"]])
        for id in found["known_error"].unique():
            found = _unless_cleared(found, self[id], records)
        return found.select(*_SCHEMA).sort("row")

    def _recognised(self, records: pl.DataFrame) -> pl.DataFrame:
        """Of one slice, since a quarter of all lines may hold a common clue such as "returned"."""
        shortened = pl.col("text").str.head(LONGEST_RECORD).str.replace_all(_SOURCE_LINES, "$1")
        suspects = self._with_clues(records).with_columns(shortened)
        distinct = suspects.select("text", "message", "clue").unique("text")
        texts = distinct.select("text", root=root_errors(distinct["message"]))
        lower = texts["text"].str.to_lowercase()
        fits = [
            _fits(self[id], patterns, fitting)
            for id, rows in self._rows_by_error(distinct["clue"]).items()
            if (patterns := _likely_patterns(self[id], lower[rows]))
            and len(fitting := _matching(self[id], patterns, texts[rows]))
        ]
        if not fits:
            return pl.DataFrame(schema=_SCHEMA)
        longest_first = -pl.col("phrase").str.len_chars().cast(int)
        best = pl.concat(fits).sort("precedence", longest_first, "known_error")
        found = suspects.join(best.unique("text", keep="first"), "text")
        return found.filter(~_is_only_mentioned()).select(*_SCHEMA)

    def _with_clues(self, records: pl.DataFrame) -> pl.DataFrame:
        """Those that hold a clue, with their `text` and each `clue`."""
        fields = pl.when(_IS_ROUTINE).then(None).otherwise("fields")
        text = pl.concat_str("message", fields, separator="\n", ignore_nulls=True)
        found = records.with_columns(text=text)
        found = found.with_columns(clue=clues_in(found["text"], self.by_clue))
        return found.filter(pl.col("clue").list.len() > 0)

    @cached_property
    def similar_wordings(self) -> SimilarWordings:
        """The index that finds the closest known error to a line. It reads every file."""
        return SimilarWordings(self[id] for id in self._clues_by_id)

    def _rows_by_error(self, clues: pl.Series) -> dict[str, pl.Series]:
        """The rows that hold one of each error's clues."""
        each = clues.to_frame().with_row_index("row").explode("clue", empty_as_null=False)
        parts = defaultdict(list)
        for (clue,), rows in each.group_by("clue"):
            for id in self.by_clue[clue]:
                parts[id].append(rows["row"])
        return {id: pl.concat(rows).unique() for id, rows in parts.items()}

    @cached_property
    def by_clue(self) -> dict[str, set[str]]:
        """For each clue, the ids of the errors that a text which holds it may tell of."""
        ids = defaultdict(set)
        for id, clues in self._clues_by_id.items():
            for clue in clues:
                ids[clue].add(id)
        return dict(ids)

    @cached_property
    def _clues_by_id(self) -> dict[str, Collection[str]]:
        every = {**built_in_clues(), **{id: error.clues for id, error in self.own.items()}}
        return {id: clues for id, clues in every.items() if id not in self.disabled}


BUILT_IN = Catalogue()


def _is_only_mentioned() -> pl.Expr:
    """A routine line may name an error that did not happen: in a URL, a setting or a denial."""
    text = pl.col("text")
    denied = (text.str.contains(word + pl.col("phrase"), literal=True) for word in _DENIALS)
    in_url = text.str.extract(_REQUEST_TARGET).str.contains(pl.col("phrase"), literal=True)
    is_mention = pl.any_horizontal(in_url, text.str.contains(_SERVED_WELL), *denied)
    return _IS_ROUTINE & is_mention.fill_null(False)


def _likely_patterns(error: KnownError, lower_texts: pl.Series) -> list[str]:
    """Most records hold only a common clue such as "not found", and compiling a pattern is slow."""
    together = lower_texts.str.join("\n").item()
    return [each for each in error.matches if could_match(each, together)]


def _matching(error: KnownError, patterns: Sequence[str], records: pl.DataFrame) -> pl.DataFrame:
    fits = _holds(records["text"], patterns)
    if error.except_ and fits.any():
        fits &= ~_holds(records["text"], error.except_)
    return records.filter(fits)


def _holds(texts: pl.Series, patterns: Sequence[str]) -> pl.Series:
    return reduce(operator.or_, (texts.str.contains(in_any_case(each)) for each in patterns))


def _fits(error: KnownError, patterns: Sequence[str], records: pl.DataFrame) -> pl.DataFrame:
    """What each of the records, which all match the error, says of it."""
    text = pl.col("text")

    def phrase(source: pl.Expr) -> pl.Expr:
        return pl.coalesce(source.str.extract(in_any_case(each), 0) for each in patterns)

    in_root, elsewhere = (_PRECEDENCE.index((error.kind, each)) for each in (True, False))
    addresses = [
        pl.col("phrase").str.extract_groups(in_any_case(each)).struct.field("peer")
        for each in patterns
        if "peer" in captures(each)
    ]
    return (
        records.with_columns(in_root=phrase(pl.col("root")), phrase=phrase(text))
        .with_columns(phrase=pl.coalesce("in_root", "phrase"))
        .select(
            "text",
            "phrase",
            precedence=pl.when(pl.col("in_root").is_not_null() | pl.col("root").is_null())
            .then(in_root)
            .otherwise(elsewhere),
            known_error=pl.lit(error.id),
            error_kind=pl.lit(error.kind.value),
            peer_product=pl.lit(error.peer or ("any" if error.is_about_peer else None), pl.String),
            peer_address=pl.coalesce(*addresses, pl.lit(None, pl.String)),
        )
    )


def _unless_cleared(found: pl.DataFrame, error: KnownError, records: pl.DataFrame) -> pl.DataFrame:
    """Makes a notice of each report of this error that its writer has since taken back."""
    if not error.cleared_by:
        return found
    clearing = records.filter(_holds(records["message"], error.cleared_by))
    last = clearing.sort("time", "row").group_by("entity").last()
    last = last.select("entity", cleared_at="time", cleared_row="row")
    time, cleared = pl.col("time"), pl.col("cleared_at")
    is_earlier = (time < cleared) | (time == cleared) & (pl.col("row") < pl.col("cleared_row"))
    is_over = (pl.col("known_error") == error.id) & is_earlier
    kind = pl.when(is_over).then(pl.lit(ErrorKind.NOTICE.value)).otherwise("error_kind")
    return found.join(last, "entity", "left").with_columns(error_kind=kind).select(found.columns)
