"""Whom an error in a log is about: the peer that it names, and the status that the peer gave."""

import re

import polars as pl

from faultchain.graph.kinds import PRODUCTS
from faultchain.graph.model import STORES
from faultchain.graph.topology import CALLS, Edge, Topology
from faultchain.telemetry.prepare.aliases import is_outside, local_name, split_address
from faultchain.telemetry.prepare.incident_graph import IncidentGraph
from faultchain.telemetry.statuses import CALLERS_MISTAKE

_HOST = r"[A-Za-z0-9][A-Za-z0-9_.-]*[A-Za-z0-9]"
_URL = rf"[a-z]+://(?:[^@/ ]*@)?({_HOST}(?::[0-9]+)?)"
# Where HTTP clients and proxies say what they called. A link to a manual is none of these.
_CALLED = (
    rf"(?:(?i:for url:?|request (?:for|to)|calling|upstream:)|\b(?i:GET|POST|PUT|PATCH|DELETE))"
    rf' \\?["\[]?{_URL}|host=\'({_HOST})\''
)
# Anything else that may be an address. It counts only if it is that of a known entity.
_MENTIONED = (
    rf"{_URL}|\b({_HOST}:[0-9]{{2,5}})\b"
    rf"|(?i:upstream|(?:connect(?:ing|ion)?|calls?|requests?) to|calling|available for)"
    rf" \\?[\"']?({_HOST})"
)
_STATUS = (
    r"(?i)(?:status(?:[ _]?code)?[ =:]+|answered |returned |responded (?:with )?|HTTP/?[0-9.]* )"
    r"([45][0-9][0-9])\b|\b([45][0-9][0-9]) (?:Client Error|Server Error|Too Many|Unauthorized"
    r"|Forbidden|Internal Server|Bad Gateway|Service Unavailable|Gateway Time)"
)
# What HTTP clients say of a failed call when they do not say to whom.
_FAILED_CALL = (
    r"timeout of [0-9]+ms exceeded|Request failed with status code|socket hang up|ECONNREFUSED"
    r"|ECONNRESET|dial tcp|Connection aborted\."
)
# An access log's line is about the request that its writer served.
_SERVED = r' HTTP/[0-9.]+" [0-9]{3}'


def with_peers(lines: pl.DataFrame, graph: IncidentGraph) -> pl.DataFrame:
    """Adds `peer` and `response_code` to the lines that have a `headline`, and edges to `graph`."""
    rows = lines["headline"].is_not_null().arg_true()
    if rows.is_empty():
        return lines.with_columns(peer=pl.col("headline"), response_code=pl.col("headline"))
    text = pl.col("headline")
    # A driver's exception is often neither the first of a stack trace nor its root.
    causes = pl.col("message").str.extract_all(r"\n\s*(?:Caused by:|--->) [^:\n]+").list.join("")
    alarming = lines.select("entity", "headline", "message")[rows]
    told = alarming.group_by("entity", "headline").agg(pl.min("message"))
    told = told.with_columns(named=text + causes)

    def first_group(pattern: str) -> pl.Expr:
        return pl.coalesce(text.str.extract_groups(pattern).struct.unnest())

    clues = ("entity", "called", "mentioned", "system", "failed_call")
    told = told.filter(~text.str.contains(f"{_SERVED}|{CALLERS_MISTAKE}")).with_columns(
        called=first_group(_CALLED),
        mentioned=first_group(_MENTIONED),
        system=pl.coalesce(
            pl.when(pl.col("named").str.contains(each.client_errors)).then(pl.lit(each.name))
            for each in PRODUCTS
        ),
        failed_call=text.str.contains(_FAILED_CALL),
        response_code=first_group(_STATUS),
    )
    known = Topology(graph.edges)
    distinct = told.select(clues).unique().sort(clues)
    peers = [_peer(graph, known, *row) for row in distinct.iter_rows()]
    named = distinct.with_columns(peer=pl.Series(peers, dtype=pl.String))
    graph.add(
        Edge(entity, peer, CALLS)
        for entity, peer in named.select("entity", "peer").drop_nulls().unique().iter_rows()
        if peer not in known.downstream(entity)
    )
    told = told.join(named, clues, nulls_equal=True)
    told = told.select("entity", "headline", "peer", "response_code")
    found = alarming.join(told, ["entity", "headline"], "left", maintain_order="left")
    return lines.with_columns(
        found[name].clear(len(lines)).scatter(rows, found[name])
        for name in ("peer", "response_code")
    )


def _peer(
    graph: IncidentGraph,
    known: Topology,
    entity: str,
    called: str | None,
    mentioned: str | None,
    system: str | None,
    failed_call: bool,
) -> str | None:
    if graph.kind(entity) in STORES:
        return None
    for address in filter(None, (called, mentioned)):
        if found := graph.aliases.find(address):
            # A server's errors name itself and its clients too.
            is_caller = found in known.upstream(entity) - known.downstream(entity)
            return None if found == entity or is_caller else found
    host, port = split_address(called or mentioned or "")
    if called and (is_outside(host) or (local_name(host) != host)):
        return local_name(host)
    if system := system or next((each.name for each in PRODUCTS if str(each.port) == port), None):
        return graph.store_of(entity, system)
    if called and re.fullmatch(r"[a-z][\w-]*", host) and host != "localhost":
        return host
    services = [name for name in graph.dependencies(entity) if graph.kind(name) not in STORES]
    return services[0] if failed_call and len(services) == 1 else None
