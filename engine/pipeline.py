"""From a bundle to a stored diagnosis. Each stage is a file of the same name."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from faultchain.core import progress
from faultchain.core.events import Signal
from faultchain.core.given import Given
from faultchain.core.metric_kinds import MetricKinds, load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.challenge import Case, challenge
from faultchain.engine.collect import collect
from faultchain.engine.conclude import conclude
from faultchain.engine.detect import search
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.explain import explain
from faultchain.engine.gate import PolicyFile, gate, load_policy
from faultchain.engine.match import match
from faultchain.engine.model.endpoint import open_model
from faultchain.engine.model.protocol import Model
from faultchain.engine.rank import rank
from faultchain.engine.recall import Memory, open_memory, recall, with_similar
from faultchain.engine.record import record
from faultchain.engine.report import report
from faultchain.engine.scope import find_scope
from faultchain.engine.stored_graph import with_stored_graph
from faultchain.matchers.loader import Library, load_library
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.bundle.reader import read_bundle

DEMO = Path(__file__).with_name("demo")


def diagnose(
    source: str | Path | Sequence[str | Path] | Given, settings: Settings | None = None
) -> Diagnosis:
    """Diagnoses a bundle or loose files, and stores the result in the data folder."""
    settings = settings or Settings()
    if isinstance(source, str):
        source = Path(source)
    elif isinstance(source, Sequence):
        source = Given.checked("source", list(map(Path, source)), {})
    return record(examine(source, settings, str(source)), settings.home, source)


def examine(
    source: Path | Given,
    settings: Settings,
    name: str,
    forget: Collection[str] = (),
    shown: Given | None = None,
) -> Diagnosis:
    """Diagnoses the bundle under that name, and stores nothing. `forget` are tickets' ids.

    `shown` is what a suggested command should name, if the user has the files elsewhere.
    """
    library, kinds = load_library(settings.rules), load_metric_kinds(settings.metric_kinds)
    arguments = (shown or source).arguments() if isinstance(source, Given) else ()
    bundle = with_stored_graph(
        replace(read_bundle(source), name=name, arguments=arguments), settings
    )
    model, policy = open_model(settings), load_policy(settings)
    return investigate(bundle, library, kinds, model, policy, open_memory(settings, forget))


def investigate(
    bundle: Bundle,
    library: Library,
    kinds: MetricKinds,
    model: Model | None = None,
    policy: PolicyFile | None = None,
    memory: Memory | None = None,
) -> Diagnosis:
    progress.begin("Comparing with the baseline")
    seen = collect(bundle, kinds)
    scope = find_scope(seen)
    seen, findings = search(seen, scope)
    progress.begin("Matching rules")
    matched = match(library, seen, findings, scope)
    has_changes = bool(seen.recorded_for(Signal.CHANGES))
    case = Case(findings, matched.refutations, scope, seen.periods, has_changes)
    standing = challenge(rank(matched.supported, findings, scope, seen.periods), case)
    standing, similar = recall(memory, standing, case, library)
    conclusion = conclude(standing, case)  # project, score and audit each hypothesis
    diagnosis = report(conclusion, standing, seen, scope, library, matched.outcome)
    return gate(with_similar(explain(diagnosis, model), similar), scope, policy)
