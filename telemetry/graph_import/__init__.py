"""Every format of `graph import`. Those that a bundle holds too are read here, by its readers."""

from faultchain.graph.importers.catalogs import ALERT_RULES, BACKSTAGE, COMPOSE
from faultchain.graph.importers.native import NATIVE
from faultchain.telemetry.graph_import.kubernetes import KUBERNETES
from faultchain.telemetry.graph_import.records import DEPENDENCIES, TABLES, TRACES

FORMATS = (KUBERNETES, COMPOSE, BACKSTAGE, DEPENDENCIES, TRACES, ALERT_RULES, NATIVE, TABLES)
