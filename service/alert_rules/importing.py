"""Reads rule files and PrometheusRule manifests, and writes a rule for each alert that is plain."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from pydantic import BaseModel

from faultchain.core.documents import Document, KeyPath
from faultchain.core.errors import InputError, RuleError
from faultchain.core.yaml_files import read_bytes, read_documents
from faultchain.matchers.authoring.cases import Cases
from faultchain.matchers.authoring.rule_files import by_file_name, write_new
from faultchain.matchers.authoring.rule_yaml import to_yaml
from faultchain.matchers.authoring.suites import Suite
from faultchain.matchers.authoring.testing import why_failed
from faultchain.matchers.language import validation as lint
from faultchain.matchers.language.placeholders import plain
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.loader import Library
from faultchain.service.alert_rules.conversion import AlertingRule, convert
from faultchain.service.alert_rules.thresholds import UnsupportedAlertError

# So that the id, which names two files, stays far within what a file system allows.
LONGEST_NAME = 80


class _Group(BaseModel):
    rules: list[AlertingRule] | None = None


class _Groups(BaseModel):
    groups: list[_Group] | None = None


@dataclass(frozen=True, slots=True)
class ImportedAlert:
    """What became of one alert: the rule file that was written, or why none was."""

    alert: str
    place: str
    """Its file and line."""
    rule: str | None = None
    """The file that was written."""
    notes: Sequence[str] = ()
    reason: str | None = None
    """Why none was."""


def import_alerts(files: Sequence[Path], folder: Path) -> list[ImportedAlert]:
    """Writes a rule and its tests into `folder` for each alert that can be converted. Writes
    nothing if one of those files exists.
    """
    results: list[ImportedAlert] = []
    texts: dict[str, str] = {}
    for place, alert in chain.from_iterable(map(_alerts, dict.fromkeys(files))):
        name, id = plain(alert.alert or ""), _free_id(alert, texts)
        try:
            turned = convert(alert, id)
            lines = [f"From the alert {name}: {plain(' '.join(alert.expr.split()))}", *turned.notes]
            rule = "".join(f"# {plain(line)}\n" for line in lines) + to_yaml(turned.rule)
            _check(rule, tests := to_yaml(turned.tests))
        except UnsupportedAlertError as reason:
            results.append(ImportedAlert(name, place, reason=str(reason)))
        else:
            texts |= by_file_name(id, rule, tests)
            results.append(ImportedAlert(name, place, str(folder / f"{id}.yaml"), turned.notes))
    if texts:
        write_new(folder, texts, "Remove it, or give another folder with --to.")
    return results


def _alerts(file: Path) -> list[tuple[str, AlertingRule]]:
    found = [
        (f"{file}:{document.line(('groups', group, 'rules', number))}", alert)
        for whole in read_documents(file, read_bytes(file), as_text=True)
        for document in _with_groups(whole)
        for group, each in enumerate(document.parse(_Groups).groups or ())
        for number, alert in enumerate(each.rules or ())
        if alert.alert
    ]
    if not found:
        fix = "Give a Prometheus rule file, or a PrometheusRule manifest."
        raise InputError(str(file), "It holds no alerting rule.", fix)
    return found


def _with_groups(document: Document) -> Iterator[Document]:
    """A rule file itself, a manifest's `spec`, or that of each of a list's `items`."""
    data = document.data if isinstance(document.data, dict) else {}
    if "groups" in data:
        yield document
    elif data.get("kind") == "PrometheusRule" and "spec" in data:
        yield _part(document, ("spec",), data["spec"])
    elif isinstance(items := data.get("items"), list):
        for number, item in enumerate(items):
            yield from _with_groups(_part(document, ("items", number), item))


def _part(document: Document, spot: KeyPath, data: object) -> Document:
    depth = len(spot)
    lines = {key[depth:]: line for key, line in document.lines.items() if key[:depth] == spot}
    return Document(document.path, data, lines)


def _free_id(alert: AlertingRule, files: Collection[str]) -> str:
    """Alerts often share a name, and differ in their severity."""
    base = f"prometheus-{alert.words[:LONGEST_NAME].replace('_', '-') or 'alert'}"
    severity = (alert.labels or {}).get("severity") or ""
    is_word = severity.isascii() and severity.isalnum() and len(severity) < LONGEST_NAME
    endings = chain([""], [f"-{severity.lower()}"] * is_word, (f"-{n}" for n in count(2)))
    return next(base + ending for ending in endings if f"{base}{ending}.yaml" not in files)


def _check(rule_text: str, tests_text: str) -> None:
    """No rule is written that would not load, or that would fail its own tests."""
    (written,), (tests,) = (read_documents(Path(), e.encode()) for e in (rule_text, tests_text))
    try:
        rule, cases = written.parse(Rule), tests.parse(Cases).cases
    except RuleError as error:
        raise UnsupportedAlertError(
            f"its rule would not load ({error.problems[0].problem})"
        ) from None
    for _, problem in chain(lint.findings(rule), lint.bad_patterns(rule)):
        raise UnsupportedAlertError(f"its rule would not load ({problem})")
    suite = Suite(rule, Library((rule,)), cases, tests)
    for case in cases:
        if why_failed(suite, case, case.timeline(), None):
            raise UnsupportedAlertError(f"its rule would fail the test that {case.name}")
