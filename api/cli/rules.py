"""The commands of a rule author."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from faultchain.api.cli.input_options import (
    End,
    Entity,
    Inputs,
    Start,
    TimeFormat,
    Timezone,
    incidents,
)
from faultchain.api.cli.options import CHECK_FAILED, AsJson, RuleFolders, settings_with
from faultchain.api.cli.printing.tables import print_lines, print_result, write_report
from faultchain.core.errors import InputError
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.text import counted

if TYPE_CHECKING:
    from faultchain.service.drafts.drafting import Draft
    from faultchain.service.drafts.replay import DraftTrial

app = typer.Typer(help="Write, check and test rules.", no_args_is_help=True)

Paths = Annotated[
    list[Path] | None,
    typer.Argument(help="Files or folders. By default, the built-in library and your folders."),
]


_AGREEMENTS = {
    "agrees": "as reviewed",
    "same_place": "in the reviewed place",
    "disagrees": "against the verdict",
    "unreviewed": "with no verdict",
}


@app.command()
def new(
    rule_id: Annotated[str, typer.Argument(metavar="ID", help="Such as queue-stalled.")],
    folder: Annotated[
        Path | None,
        typer.Option(
            "--rules",
            metavar="DIR",
            help="Where to write: by default your rule folder, or ./rules.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a new rule and its tests, ready to edit."""
    from faultchain.matchers.authoring.scaffold import write_scaffold

    folder = folder or next(reversed(settings_with().rules), Path("rules"))
    rule, tests = write_scaffold(rule_id, folder)
    said = f"Wrote {rule} and {tests}.\nEdit them, then run: faultchain rules test {folder}"
    print_result({"rule": str(rule), "tests": str(tests)}, said, as_json)


@app.command()
def lint(paths: Paths = None, as_json: AsJson = False, rules: RuleFolders = None) -> None:
    """Report every problem in the rules and their tests, with its file and line."""
    from faultchain.engine.authoring.rule_lint import lint_workspace
    from faultchain.matchers.authoring.suites import Workspace

    workspace = Workspace.of(paths or (), settings_with(rules).rules)
    remarks = lint_workspace(workspace)
    errors = sum(remark.severity == "error" for remark in remarks)
    for remark in remarks:
        print_result(asdict(remark), str(remark), as_json)
    if not as_json:
        counts = counted(errors, "error"), counted(len(remarks) - errors, "warning")
        _say(f"{counted(len(workspace.files), 'file')}: {', '.join(counts)}")
    raise typer.Exit(CHECK_FAILED if errors else 0)


@app.command()
def test(
    paths: Paths = None,
    as_json: AsJson = False,
    rules: RuleFolders = None,
    report: Annotated[
        Path | None, typer.Option("--junit", metavar="FILE", help="Also write a JUnit report.")
    ] = None,
) -> None:
    """Run the test cases beside the rules, and explain each failure."""
    from faultchain.engine.authoring.rule_tests import run_cases
    from faultchain.matchers.authoring.suites import Workspace
    from faultchain.matchers.authoring.testing import junit

    settings = settings_with(rules)
    workspace = Workspace.of(paths or (), settings.rules)
    results = run_cases(workspace, settings)
    if not results:
        fix = "The tests of x.yaml go in x.test.yaml: `faultchain rules new` writes an example."
        raise InputError(", ".join(map(str, paths or ())), "There are no test cases here.", fix)
    failed = sum(not result.passed for result in results)
    for each in results:
        if as_json:
            typer.echo(json.dumps(asdict(each)))
        elif not each.passed:
            _say(f"FAILED {each.file}:{each.line}: {each.rule}: {each.case}\n{each.message}\n")
    if not as_json:
        tested = counted(len({result.rule for result in results}), "rule")
        _say(f"{tested}: {len(results) - failed} passed, {failed} failed")
    if report:
        write_report(report, junit(results), make_folder=True)
    raise typer.Exit(CHECK_FAILED if failed else 0)


@app.command("import")
def import_rules(
    files: Annotated[
        list[Path], typer.Argument(help="Prometheus rule files, or PrometheusRule manifests.")
    ],
    folder: Annotated[Path, typer.Option("--to", metavar="DIR", help="Where to write.")] = Path(
        "imported"
    ),
    as_json: AsJson = False,
) -> None:
    """Turn alerts that have plain thresholds into rules, and list the others."""
    from faultchain.service.alert_rules.importing import import_alerts

    results = import_alerts(files, folder)
    for each in sorted(results, key=lambda each: not each.rule):
        outcome = f"wrote {each.rule}" if each.rule else f"left out, as {each.reason}"
        said = "\n  ".join([f"{each.place}: {each.alert}: {outcome}.", *each.notes])
        print_result(asdict(each), said, as_json)
    written = sum(bool(each.rule) for each in results)
    if not as_json:
        outcome = f"{written} converted, {len(results) - written} left out"
        _say(f"{counted(len(results), 'alert')}: {outcome}")
    raise typer.Exit(0 if written else CHECK_FAILED)


@app.command("list")
def list_rules(as_json: AsJson = False, rules: RuleFolders = None) -> None:
    """List the rules in force, by mechanism."""
    from faultchain.matchers.authoring.suites import is_built_in
    from faultchain.matchers.loader import load_library

    library, heading = load_library(settings_with(rules).rules), None
    rules_and_places = [
        (rule.mechanism, rule, library.sources[rule.id].path, library.sources[rule.id].line())
        for rule in sorted(library.rules, key=lambda rule: rule.mechanism)
    ]
    rules_and_places += [("CREs", cre.rule, cre.path, cre.line) for cre in library.cres]
    width = max((len(rule.id) for _, rule, *_ in rules_and_places), default=0)
    for group, rule, path, line in rules_and_places:
        built_in = is_built_in(path)
        if as_json:
            about = rule.model_dump(include={"id", "title", "mechanism", "verdict", "weight"})
            place = {"file": str(path), "line": line, "built_in": built_in}
            typer.echo(json.dumps(about | place))
            continue
        if heading != (heading := group):
            _say(heading)
        origin = "" if built_in else f" ({path})"
        _say(f"  {rule.id:{width}}  {rule.verdict:8}  {rule.title}{origin}")


@app.command()
def schema(as_json: AsJson = False) -> None:
    """Print the JSON Schema of rule files, for your editor."""
    from faultchain.matchers.authoring.schema import json_schema

    typer.echo(json.dumps(json_schema(), indent=None if as_json else 2))


@app.command()
def explain(
    rule: Annotated[str, typer.Argument(help="A rule's id.")],
    inputs: Inputs = None,
    entity: Entity = None,
    start: Start = None,
    end: End = None,
    timezone: Timezone = None,
    time_format: TimeFormat = None,
    as_json: AsJson = False,
    rules: RuleFolders = None,
) -> None:
    """Show how a rule matches an incident, or which step fails and which event vetoes it."""
    from faultchain.core.redaction import redact
    from faultchain.engine.authoring.inspection import explain_rule

    with incidents(
        inputs, entity=entity, start=start, end=end, timezone=timezone, time_format=time_format
    ) as all_given:
        for given in all_given:
            explanation = explain_rule(rule, given, settings_with(rules))
            text, miss = redact(str(explanation)), explanation.miss
            document = {
                "rule": rule,
                "blames": [match.entity for match in explanation.matches],
                "stages": [asdict(stage) for stage in explanation.stages],
                "stops_at": miss and miss.stage,
                "reason": miss and miss.reason,
                "explanation": text,
            }
            typer.echo(json.dumps(document) if as_json else text)


@app.command()
def replay(
    limit: Annotated[int, typer.Option(min=1, help="How many of the newest to run.")] = 200,
    as_json: AsJson = False,
    rules: RuleFolders = None,
) -> None:
    """Show which stored diagnoses the rules, as they are now, would alter. Nothing is stored."""
    from faultchain.service.replay import replay

    total = changed = skipped = 0
    for each in replay(settings_with(rules), limit):
        total, changed, skipped = total + 1, changed + each.changed, skipped + bool(each.skipped)
        if as_json:
            typer.echo(json.dumps(asdict(each) | {"changed": each.changed}))
        elif each.skipped:
            print_lines([f"{each.id} skipped: {each.skipped}"])
        elif each.changed:
            print_lines(
                [f"{each.id} {each.bundle}", f"  was  {each.before}", f"  now  {each.after}"]
            )
    if not as_json:
        typer.echo(f"{changed} of {total} would change; {skipped} could not be run again.")


@app.command()
def draft(
    source: Annotated[
        str, typer.Argument(metavar="ID", help="A reviewed diagnosis's id, or an entry's.")
    ],
    folder: Annotated[
        Path, typer.Option("--to", metavar="DIR", help="Where to write. Not a rule folder.")
    ] = Path("drafts"),
    rule_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="By default, the mechanism's.")
    ] = None,
    as_rule: Annotated[
        bool, typer.Option("--as-rule", help="Write a rule, even where a known error would do.")
    ] = False,
    limit: Annotated[int, typer.Option(min=0, help="How many of the newest to replay.")] = 200,
    as_json: AsJson = False,
    rules: RuleFolders = None,
) -> None:
    """Write a rule and its tests from a past incident, and show what else it would match."""
    from faultchain.service.drafts.drafting import replay_draft, write_draft

    settings = settings_with(rules)
    written = write_draft(settings, source, folder, rule_id, as_rule)
    if not as_json:
        print_lines(_written(written))
    trials = list(replay_draft(settings, written, limit))
    rule, *tests = map(str, written.files)
    document = {
        "id": written.id,
        "rule": rule,
        "tests": tests[0] if tests else None,
        "notes": written.notes,
        "incident": written.trial and asdict(written.trial),
        "replayed": sum(not each.skipped for each in trials),
        "matches": [asdict(each) for each in trials if each.blames],
        "skipped": [{"id": each.id, "reason": each.skipped} for each in trials if each.skipped],
    }
    adopt = (
        f"It is not in force. Edit it, run `faultchain rules test {quote(rule)}`,"
        " and move it to your rule folder."
    )
    print_result(document, "\n".join([*_replayed(trials), adopt]), as_json)


def _written(written: "Draft") -> Iterator[str]:
    rule, *tests = written.files
    yield f"Wrote {rule} and {tests[0]}." if tests else f"Wrote {rule}, a known error."
    yield from written.notes
    if (trial := written.trial) and trial.blames:
        yield f"It matches its own incident, and blames {', '.join(trial.blames)}."
        yield from _change(trial)
        cause = f": {trial.reviewed}"
        if trial.agreement == "agrees" and str(trial.before).endswith(cause):
            yield "Today's rules name this cause already, so you may not need it."
        elif f": {UNCLASSIFIED} in " in str(trial.after):
            yield "Its signs are too faint to lead there. Add a step that shows the harm."
        elif trial.agreement == "agrees" and not str(trial.after).endswith(cause):
            yield (
                "Another cause still leads there. If a rule is wrong about it,"
                " add `unless` to that rule, or disable it."
            )


def _replayed(trials: Sequence["DraftTrial"]) -> Iterator[str]:
    matches = [each for each in trials if each.blames]
    for each in matches:
        yield f"{each.id} {each.bundle}: blames {', '.join(each.blames)}"
        contradicted = ", which the draft contradicts" * (each.agreement == "disagrees")
        yield f"  verdict  {each.reviewed or 'none yet'}{contradicted}"
        yield from _change(each)
    skipped = sum(bool(each.skipped) for each in trials)
    counts = Counter(str(each.agreement) for each in matches)
    kinds = ", ".join(f"{counts[k]} {told}" for k, told in _AGREEMENTS.items() if counts[k])
    found = f"Other diagnoses that it matches: {len(matches)} of {len(trials) - skipped}"
    yield (
        found
        + f" ({kinds})" * bool(kinds)
        + f"; {skipped} could not be run again" * bool(skipped)
        + "."
    )


def _change(trial: "DraftTrial") -> Iterator[str]:
    if trial.before == trial.after:
        yield f"  stays    {trial.before}"
    else:
        yield from (f"  was      {trial.before}", f"  now      {trial.after}")
    if trial.completes_proof:
        yield "  Another rule proves this. The draft clears a doubt about it, so check that it may."


def _say(text: str) -> None:
    print_lines(text.split("\n"))
