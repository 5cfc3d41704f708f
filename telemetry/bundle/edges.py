"""The `topology` table, and the calls that spans name without showing them."""

import polars as pl

from faultchain.formats.tables.columns import Column
from faultchain.formats.tables.table import Table
from faultchain.graph.topology import CALLS, Edge

EDGE_COLUMNS = (
    Column("source", "from src caller client parent"),
    Column("target", "to dst destination callee server child"),
    Column("relation", "relationship type kind", required=False),
)

_NO_NAME = r"^(?:localhost|[0-9.]+|\[?[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*\]?)$"


def read_edges(table: Table) -> list[Edge]:
    relation = table.text("relation").str.to_lowercase().str.replace_all("[ -]+", "_")
    columns = {
        "source": table.text("source"),
        "target": table.text("target"),
        "relation": relation.fill_null(CALLS),
    }
    rows = table.usable(columns, ("source", "target"))
    return [Edge(*row) for row in rows.select(list(columns)).iter_rows()]


def peer_edges(spans: pl.DataFrame) -> list[Edge]:
    """To the `peer` of a span that has no child: a database or a broker, which leaves none."""
    leaves = spans.drop_nulls(["entity", "peer"]).join(
        spans, left_on=["trace_id", "span_id"], right_on=["trace_id", "parent_id"], how="anti"
    )
    calls = leaves.filter(
        ~pl.col("peer").str.contains(_NO_NAME), pl.col("peer") != pl.col("entity")
    )
    return sorted(Edge(*pair) for pair in calls.select("entity", "peer").unique().iter_rows())
