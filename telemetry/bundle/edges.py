"""The `topology` table."""

from faultchain.formats.tables.columns import Column
from faultchain.formats.tables.table import Table
from faultchain.graph.topology import CALLS, Edge

EDGE_COLUMNS = (
    Column("source", "from src caller client parent"),
    Column("target", "to dst destination callee server child"),
    Column("relation", "relationship type kind", required=False),
)


def read_edges(table: Table) -> list[Edge]:
    relation = table.text("relation").str.to_lowercase().str.replace_all("[ -]+", "_")
    columns = {
        "source": table.text("source"),
        "target": table.text("target"),
        "relation": relation.fill_null(CALLS),
    }
    rows = table.usable(columns, ("source", "target"))
    return [Edge(*row) for row in rows.select(list(columns)).iter_rows()]
