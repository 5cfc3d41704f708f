"""Spans joined to their parents, which tells whose time each millisecond was."""

import numpy as np
import polars as pl

from faultchain.graph.topology import Edge


def span_key(id_column: str) -> pl.Expr:
    """Span ids are unique only within a trace. Joining on a number is several times faster."""
    return pl.col("trace_id").hash(1) ^ pl.col(id_column).hash(2)


def to_call_tree(spans: pl.DataFrame) -> pl.DataFrame:
    """Each span once, with these columns added.

    key      see `span_key`
    step     a number for the entity and operation
    parent   the row of its parent
    entry    whether it is where a request entered the entity
    callee   the other entity that it stands for a call to
    gap_ms   for such a call, the time that the callee's own span does not account for
    own_ms   for an entry, the time in which it was not waiting for another entity
    """
    tree = spans.with_columns(
        key=span_key("span_id"),
        parent_key=span_key("parent_id"),
        is_root=pl.col("parent_id").is_null(),
        owner=pl.col("entity").hash(),
        kind=pl.col("operation").hash(3),
    ).drop("trace_id", "span_id", "parent_id")
    tree = _with_parents(tree.with_columns(step=pl.col("owner") ^ pl.col("kind")).rechunk())
    tree = _with_own_time(_with_calls(tree))
    return tree.drop("parent_key", "is_root", "owner", "kind")


def call_edges(tree: pl.DataFrame) -> list[Edge]:
    entries = tree.select("entry", "parent", target="entity").filter("entry").drop_nulls()
    answered = entries.select(source=tree["entity"].gather(entries["parent"]), target="target")
    unanswered = tree.select(source="entity", target="callee").filter(tree["unanswered"])
    return [Edge(*pair) for pair in pl.concat([answered, unanswered]).unique().iter_rows()]


def _with_parents(tree: pl.DataFrame) -> pl.DataFrame:
    key, wanted = tree["key"].to_numpy(), tree["parent_key"].to_numpy()
    order = key.argsort()
    ordered = key[order]
    if (ordered[1:] == ordered[:-1]).any():
        return _with_parents(_with_distinct_keys(tree))
    # Searching in order is several times faster than searching at random.
    asked = wanted.argsort()
    parent = np.empty(tree.height, dtype=np.uint32)
    parent[asked] = order[ordered.searchsorted(wanted[asked]).clip(max=tree.height - 1)]
    found = pl.Series(key[parent] == wanted) & ~tree["is_root"]
    return tree.with_columns(parent=pl.when(found).then(pl.Series(parent)))


def _with_distinct_keys(tree: pl.DataFrame) -> pl.DataFrame:
    """Drops second deliveries, and tells apart the two sides of a call, which Zipkin gives one id.

    The callee's side is the shorter. It keeps the id, and becomes the child of the caller's.
    """
    sides = (
        tree.sort("key", "duration_ms", "owner", "file", "line")
        .unique(["key", "owner"], keep="first", maintain_order=True)
        .with_columns(apart=pl.col("key") ^ pl.int_range(pl.len(), dtype=pl.UInt64).over("key"))
    )
    is_callees = ~pl.col("key").is_last_distinct()
    return sides.with_columns(
        key="apart",
        parent_key=pl.when(is_callees).then(pl.col("apart").shift(-1)).otherwise("parent_key"),
        is_root=pl.col("is_root") & ~is_callees,
    ).drop("apart")


def _with_calls(tree: pl.DataFrame) -> pl.DataFrame:
    children = tree["parent"].is_not_null().arg_true().to_numpy()
    parents = tree["parent"].drop_nulls().to_numpy()
    owner, duration = tree["owner"].to_numpy(), tree["duration_ms"].to_numpy()
    entry = np.ones(tree.height, dtype=bool)
    entry[children] = owner[children] != owner[parents]
    child_count = np.bincount(parents, minlength=tree.height)
    child = np.zeros(tree.height, dtype=np.uint32)
    child[parents] = children
    # An entry with a remote child does work of its own too, so it is not a bare call.
    answered = (child_count == 1) & entry[child] & ~entry
    unanswered, like = _unanswered(tree, answered, (child_count == 0) & ~entry, owner[child])
    child[unanswered] = child[like]
    unanswered = unanswered[owner[child[unanswered]] != owner[unanswered]]
    is_unanswered = np.zeros(tree.height, dtype=bool)
    is_unanswered[unanswered] = True
    return tree.with_columns(
        entry=pl.Series(entry),
        unanswered=pl.Series(is_unanswered),
        callee=pl.when(pl.Series(answered | is_unanswered)).then(tree["entity"].gather(child)),
        gap_ms=pl.when(pl.Series(answered)).then(pl.Series((duration - duration[child]).clip(0))),
    )


def _unanswered(
    tree: pl.DataFrame, answered: np.ndarray, is_leaf: np.ndarray, callee: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A call whose callee left no span is still a call, if its operation always leads there.

    Returns the rows of such calls, and for each the row of an answered call like it.
    """
    spans = tree.select("kind", callee=pl.Series(callee)).with_row_index("row")
    routes = (
        spans.filter(answered)
        .group_by("kind")
        .agg(like=pl.first("row"), always=pl.min("callee") == pl.max("callee"))
        .filter("always")
    )
    calls = spans.filter(is_leaf).join(routes, on="kind")
    return calls["row"].to_numpy(), calls["like"].to_numpy()


def _with_own_time(tree: pl.DataFrame) -> pl.DataFrame:
    rows = np.arange(tree.height)
    entry, is_call = tree["entry"].to_numpy(), tree["callee"].is_not_null().to_numpy()
    parent = tree.select(pl.coalesce("parent", pl.int_range(pl.len()))).to_series().to_numpy()
    # Each pass doubles how far up a span looks for its entry, so a cycle of ids cannot hang it.
    request = np.where(entry, rows, parent)
    for _ in range(tree.height.bit_length()):
        if entry[request].all():
            break
        request = request[request]

    # A request waits during its calls, and during remote children that have no span for the call.
    waits = np.flatnonzero(is_call | (entry & (parent != rows) & ~is_call[parent]))
    waiting = request[parent[waits]]
    duration = tree["duration_ms"].to_numpy()
    start = tree["time"].dt.epoch("us").to_numpy()[waits] / 1000
    first, last = np.full(tree.height, np.inf), np.full(tree.height, -np.inf)
    np.minimum.at(first, waiting, start)
    np.maximum.at(last, waiting, start + duration[waits])
    # Calls that run side by side cover less time than the sum of their lengths.
    waited = np.minimum(np.bincount(waiting, duration[waits], tree.height), last - first).clip(0)
    return tree.with_columns(own_ms=pl.when("entry").then(pl.Series((duration - waited).clip(0))))
