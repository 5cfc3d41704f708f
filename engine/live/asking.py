"""From a question to a bundle, and to its diagnosis."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from faultchain.core.errors import InputError
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.live.checkpoint import Checkpoint
from faultchain.engine.live.config import Config, config_path, load_config
from faultchain.engine.live.entities import KnownEntities
from faultchain.engine.live.intake import understand
from faultchain.engine.live.investigation import Investigation
from faultchain.engine.live.routes import Route, follow, read_everything
from faultchain.engine.llm.endpoint import open_model
from faultchain.engine.pipeline import decide, open_advisers
from faultchain.engine.stages.stored_graph import CHANGES_BEFORE
from faultchain.engine.store import INVESTIGATIONS, record
from faultchain.graph.store import open_graph
from faultchain.telemetry.bundle.observations import named_gaps
from faultchain.telemetry.sources.changes import Changes
from faultchain.telemetry.sources.source import Deadline, Request, Source

# Of the deadline. The rest is for the diagnosis, and for the model if there is one.
READING_SHARE = 0.8
# Of the deadline: a model that is slow to choose a name must leave time to read.
INTAKE_SHARE = 0.25
# What a model gets when the deadline has passed: it then fails in the usual, recorded way.
_NO_TIME_S = 0.001

Announce = Callable[[Investigation], object]


def ask(
    question: str,
    settings: Settings | None = None,
    *,
    entity: str | None = None,
    route: Route = "auto",
    config: Config | None = None,
    announce: Announce = lambda _: None,
) -> Diagnosis:
    """Fetches evidence until it is enough, and stores the bundle and its diagnosis."""
    settings = settings or Settings()
    config = config or load_config(settings)
    deadline = Deadline.after(config.deadline)
    investigation = _gather(question, entity, None, route, settings, config, announce)
    diagnosis = decide(investigation.analysis(), *open_advisers(_hurried(settings, deadline.left)))
    return record(diagnosis, settings.home, investigation.checkpoint.folder)


def collect(
    question: str,
    settings: Settings | None = None,
    *,
    entity: str | None = None,
    out: Path | None = None,
    route: Route | None = None,
    config: Config | None = None,
    announce: Announce = lambda _: None,
) -> Checkpoint:
    """Saves what every source has on the question or, by a route, what is enough.

    It stores no diagnosis.
    """
    settings = settings or Settings()
    config = config or load_config(settings)
    return _gather(question, entity, out, route, settings, config, announce).checkpoint


def _gather(
    question: str,
    entity: str | None,
    out: Path | None,
    route: Route | None,
    settings: Settings,
    config: Config,
    announce: Announce,
) -> Investigation:
    investigation = _begin(question, entity, out, settings, config)
    announce(investigation)
    if route:
        follow(investigation, route, config.multi_helps)
    else:
        read_everything(investigation)
    _require_telemetry(investigation, settings)
    return investigation


def _begin(
    question: str, entity: str | None, out: Path | None, settings: Settings, config: Config
) -> Investigation:
    deadline, now = Deadline.after(READING_SHARE * config.deadline), datetime.now(UTC)
    model = open_model(_hurried(settings, INTAKE_SHARE * config.deadline))
    sources: dict[str, Source] = dict(config.sources)
    with open_graph(settings) as graph:
        known, zone = KnownEntities(config, graph), ZoneInfo(config.timezone)
        inquiry = understand(question, known, now, zone, entity=entity, model=model)
        namespace = inquiry.entities[0].namespace
        topology = known.around(inquiry.entities, namespace)
        if graph.backend.sources():
            name = "graph" if "graph" not in sources else "stored graph"
            sources[name] = Changes(settings=settings, namespace=namespace, before=CHANGES_BEFORE)
    request = Request(
        entities=(),
        window=inquiry.window,
        onset=inquiry.when.start or inquiry.end,
        # With no start there is no baseline, and nothing from then would be used.
        day_before=inquiry.day_before if inquiry.baseline else None,
        zone=config.timezone,
        kinds=load_metric_kinds(settings.metric_kinds),
        deadline=deadline,
    )
    stamp = f"{now:%Y%m%dT%H%M%SZ}-{secrets.token_hex(3)}"
    folder = out or settings.home.resolve() / INVESTIGATIONS / stamp
    checkpoint = Checkpoint(folder, inquiry, topology, config.timezone)
    return Investigation(inquiry, topology, sources, checkpoint, request, settings)


def _require_telemetry(investigation: Investigation, settings: Settings) -> None:
    observations = investigation.checkpoint.observations
    if not any(each.files for each in observations):
        problem = f"No source had anything on {investigation.inquiry}."
        raise InputError(
            str(config_path(settings)),
            " ".join([problem, *named_gaps(observations)]),
            "Check what each source calls the entity.",
            cli_fix="Run `faultchain doctor`, and check what each source calls the entity.",
        )


def _hurried(settings: Settings, seconds: float) -> Settings:
    timeout = min(settings.llm_timeout, max(seconds, _NO_TIME_S))
    return settings.model_copy(update={"llm_timeout": timeout})
