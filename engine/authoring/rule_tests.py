"""Runs the tests of rules and CREs over what a diagnosis would see: records, and findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from textwrap import indent

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.events import Signal
from faultchain.core.frames import EVENT_SCHEMA, from_table, to_table
from faultchain.core.input_files import InputFiles
from faultchain.core.metric_kinds import MetricKinds, load_metric_kinds
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.core.times import Window
from faultchain.engine.authoring.inspection import detect_in
from faultchain.engine.stages.collect import collect
from faultchain.engine.stages.cres import cre_records
from faultchain.engine.stages.match import to_timeline
from faultchain.formats.logs.levels import parse_levels
from faultchain.matchers.authoring.cases import Case, CaseKind
from faultchain.matchers.authoring.suites import Suite, Workspace
from faultchain.matchers.authoring.testing import CaseResult, run_examples, why_failed
from faultchain.matchers.cre.explain import explain_cre
from faultchain.matchers.cre.model import Cre
from faultchain.matchers.language import validation as lint
from faultchain.matchers.language.conditions import BASELINE
from faultchain.matchers.runtime.index import means_findings
from faultchain.matchers.runtime.timeline import Timeline
from faultchain.telemetry.bundle.logs import as_logs
from faultchain.telemetry.bundle.model import METRIC_SCHEMA, Bundle
from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.detectors.registry import detectors

# A case's events may have these signals, and yet give a detector no samples and no objects.
_NOT_FROM_EVENTS = (Signal.METRICS, Signal.CLUSTER, Signal.HOSTS)
_CRE_LOGS = {"test.log": CaseKind.MATCH, "test-fp.log": CaseKind.NEAR_MISS}

_Seen = tuple[Timeline, Window | None]
"""With the incident that a diagnosis finds there, if the case is as a user would give it."""


def run_cases(workspace: Workspace, settings: Settings) -> list[CaseResult]:
    """Runs the workspace's rule tests and its known errors' examples; and, unless it was sent
    from elsewhere, its CREs' test logs.
    """
    for _, error in detectors().failures:
        # Without its findings, a case that must not match would pass.
        raise error
    kinds = load_metric_kinds(settings.metric_kinds)
    results = [result for suite in workspace.suites() for result in _run_suite(suite, kinds)]
    if not workspace.was_sent:
        results += _run_cre_logs(workspace, kinds)
    return [*results, *run_examples(workspace)]


def _run_suite(suite: Suite, kinds: MetricKinds) -> Iterator[CaseResult]:
    for number, case in enumerate(suite.cases):
        try:
            seen = (
                _from_files(case, suite, kinds) if case.files else _as_written(case, suite, kinds)
            )
        except InputError as error:
            failure = str(error)
        else:
            failure = why_failed(suite, case, *seen)
        file, line = suite.document.path, suite.document.line(("cases", number))
        yield CaseResult.of(suite.rule.id, case.name, case.kind, file, line, failure)


def _from_files(case: Case, suite: Suite, kinds: MetricKinds) -> _Seen:
    whose = {"entity": case.entity} if "entity" in case.model_fields_set else {}
    given = InputFiles.checked("files", suite.files_of(case), whose)
    bundle = read_bundle(given, keep_raw=suite.library.lexicon.reads_raw)
    bundle = replace(bundle, edges=(*bundle.edges, *case.topology), kinds=case.kinds)
    observations, findings = detect_in(bundle, suite.library, kinds)
    return to_timeline(observations, findings), observations.periods.described


def _as_written(case: Case, suite: Suite, kinds: MetricKinds) -> _Seen:
    written = replace(case.timeline(keep_raw=suite.library.lexicon.reads_raw), kinds=kinds)
    if not _needs_detectors(case, suite):
        return written, None
    observations, found = detect_in(_bundle(case, written), suite.library, kinds)
    stated = from_table(written.events.filter(pl.col("strength").is_not_null()))
    found = [each for each in found if each.signal not in {one.signal for one in stated}]
    if not case.baseline:
        written = replace(written, in_baseline=observations.in_baseline)
    if not case.logs:
        events = pl.concat([written.events, to_table(found)], how="diagonal")
        return replace(written, events=events), None
    seen = to_timeline(observations, [*stated, *found])
    coverage = [written.coverage, seen.coverage] if case.coverage is None else [written.coverage]
    window = None if case.events or case.metrics else observations.periods.described
    return replace(seen, coverage=pl.concat(coverage), in_baseline=written.in_baseline), window


def _needs_detectors(case: Case, suite: Suite) -> bool:
    """Whether the rule could use a finding in this case. Detectors take far longer than a rule."""
    writes_findings = any(each.strength is not None for each in case.events)
    if case.logs or not (case.metrics or (case.events and not writes_findings)):
        return bool(case.logs)
    given = {each.signal for each in case.events if each.signal not in _NOT_FROM_EVENTS}
    given |= {Signal.METRICS} if case.metrics else set()
    able = (each for each in detectors().parts.values() if each.needs in (None, *given))
    possible = {name for each in able for name in each.findings}
    rules = suite.library.only(suite.rule).rules
    searches = [search for rule in rules for _, search in lint.searches(rule)]
    # A search with `held` picks no event itself, but may count some.
    selectors = chain.from_iterable(each.counted if each.held else [each] for each in searches)
    needs_baseline = any(each.held and BASELINE in each.held.references for each in searches)
    return (needs_baseline and not case.baseline) or any(
        not possible.isdisjoint(each.event) if each.event else means_findings(each)
        for each in selectors
    )


def _bundle(case: Case, written: Timeline) -> Bundle:
    records = written.events.filter(pl.col("strength").is_null())
    records = records.with_columns(level=parse_levels(records["level"]))
    is_log, metrics = pl.col("signal") == Signal.LOGS.value, written.metrics
    return Bundle(
        name=case.name,
        edges=tuple(case.topology),
        kinds=case.kinds,
        metrics=METRIC_SCHEMA.to_frame() if metrics is None else metrics.select(*METRIC_SCHEMA),
        logs=as_logs(records.filter(is_log)),
        records=records.filter(~is_log).select(*EVENT_SCHEMA),
    )


def _run_cre_logs(workspace: Workspace, kinds: MetricKinds) -> Iterator[CaseResult]:
    """Tests each folder's CREs together: one must match its `test.log`, and none its
    `test-fp.log`.
    """
    library, files = workspace.library(), workspace.resolved_files
    own = sorted(
        (e for e in library.cres if e.path.resolve() in files), key=lambda e: e.path.parent
    )
    for folder, group in groupby(own, lambda cre: cre.path.parent):
        cres = list(group)
        for name, kind in _CRE_LOGS.items():
            if (log := folder / name).is_file():
                ids = ", ".join(dict.fromkeys(cre.id for cre in cres))
                yield CaseResult.of(ids, name, kind, log, 1, _cre_failure(cres, log, kind, kinds))
    for each in library.unhonoured:
        log = each.path.with_name("test.log")
        if each.is_left_out and each.path.resolve() in files and log.is_file():
            name = each.cre or each.path.name
            yield CaseResult.of(name, log.name, CaseKind.MATCH, log, 1, str(each.problem))


def _cre_failure(cres: Sequence[Cre], log: Path, kind: CaseKind, kinds: MetricKinds) -> str:
    try:
        observations = collect(
            read_bundle(InputFiles.checked("log", [log], {}), keep_raw=True), kinds
        )
    except InputError as error:
        return str(error)
    records, window = cre_records(observations.bundle), observations.periods.described
    explanations = [explain_cre(cre, records, window) for cre in cres]
    matching = [each for each in explanations if each.matches]
    if bool(matching) == kind.must_match:
        return ""
    headline = "no match, but got a match" if matching else "a match, but got no match"
    return f"Expected {headline}.\n{indent(redact(str((matching or explanations)[0])), '  ')}"
