"""The commands that measure the engine: on labelled suites, and on what it has stored."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from faultchain.api.cli.options import CHECK_FAILED, AsJson, RuleFolders, settings_with
from faultchain.api.cli.printing.tables import print_result, print_table

if TYPE_CHECKING:
    from faultchain.evaluation.report import Report
    from faultchain.evaluation.trials import Bank

app = typer.Typer()
runs = typer.Typer(help="Score the engine on labelled incidents.", no_args_is_help=True)
app.add_typer(runs, name="eval")

Suites = Annotated[list[Path] | None, typer.Argument(help="Folders of bundles/ and labels.json.")]
Live = Annotated[
    str | None,
    typer.Option(metavar="MODULE", help="A Python module whose BANK injects live faults."),
]
RunId = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, or its folder.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the report as a page.")]
Judge = Annotated[bool, typer.Option("--judge", help="Also ask the model for failure modes.")]


@runs.command()
def run(
    suites: Suites = None,
    live: Live = None,
    fail_under: Annotated[
        float, typer.Option(min=0, max=100, help="Exit with 1 if a suite has fewer % right.")
    ] = 0,
    judge: Judge = False,
    html: Html = None,
    as_json: AsJson = False,
    rules: RuleFolders = None,
) -> None:
    """Diagnose and score every case, and keep the run."""
    from faultchain.evaluation.runner import run_banks
    from faultchain.evaluation.trials import Setup

    report = run_banks(_banks(suites, live), Setup(settings_with(rules)), judge)
    _print(report, as_json, html)
    raise typer.Exit(CHECK_FAILED if fail_under and not report.reaches(fail_under / 100) else 0)


@runs.command()
def show(run: RunId, html: Html = None, as_json: AsJson = False) -> None:
    """Print a run's report again."""
    _print(_report(run), as_json, html)


@runs.command("list")
def list_runs(as_json: AsJson = False) -> None:
    """List the runs, the newest first."""
    from faultchain.evaluation.ledger import Run

    reports = (run.report() for run in Run.every(settings_with().home))
    rows = [
        {"id": report.run, "bank": report.bank_version, "suite": suite, "top_1": str(figures.top_1)}
        for report in reports
        for suite, figures in report.suites.items()
    ]
    print_table(rows, as_json, "There is no run yet.")


@runs.command()
def compare(first: RunId, second: RunId, as_json: AsJson = False) -> None:
    """Show what changed between two runs of the same test bank."""
    from faultchain.api.cli.printing import evaluation as evaluation_view
    from faultchain.evaluation import comparison

    result = comparison.compare(_report(first), _report(second))
    typer.echo(result.model_dump_json()) if as_json else evaluation_view.print_comparison(result)
    raise typer.Exit(CHECK_FAILED if result.differs else 0)


@runs.command()
def campaign(
    arms: Annotated[
        tuple[str, str],
        typer.Option(help="Two of route=single|multi, model=on|off, or rules=built-in|DIR."),
    ],
    suites: Suites = None,
    live: Live = None,
    repeats: Annotated[int, typer.Option(min=1)] = 3,
    as_json: AsJson = False,
) -> None:
    """Run the same cases with one thing varied, several times each."""
    from faultchain.api.cli.printing import evaluation as evaluation_view
    from faultchain.evaluation.campaign import run_campaign
    from faultchain.evaluation.trials import Setup

    result = run_campaign(_banks(suites, live), Setup(settings_with()), arms, repeats)
    typer.echo(result.model_dump_json()) if as_json else evaluation_view.print_campaign(result)


@runs.command()
def triage(run: RunId, case: str, as_json: AsJson = False) -> None:
    """Name the first layer at which a case broke."""
    from faultchain.evaluation import triage
    from faultchain.evaluation.ledger import Run

    settings = settings_with()
    found = triage.triage(Run.open(run, settings.home), case, settings)
    print_result(found._asdict(), ": ".join(filter(None, found)), as_json)


@app.command()
def audit(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How far back to look.")] = 90,
    limit: Annotated[int, typer.Option(min=1, help="How many of the newest, at most.")] = 1000,
    judge: Judge = False,
    as_json: AsJson = False,
) -> None:
    """Look for failure modes in stored diagnoses, and show their trend."""
    from faultchain.api.cli.printing import evaluation as evaluation_view
    from faultchain.engine.llm.endpoint import require_model
    from faultchain.evaluation.production import audit_stored

    settings = settings_with()
    model = require_model(settings, "--judge") if judge else None
    result = audit_stored(settings, days, limit, model)
    typer.echo(result.model_dump_json()) if as_json else evaluation_view.print_audit(result)


def _banks(suites: list[Path] | None, live: str | None) -> "list[Bank]":
    from faultchain.evaluation.trials import FolderBank, import_bank

    if not (suites or live):
        raise typer.BadParameter("Give a suite, or --live.")
    return [*map(FolderBank, suites or ()), *([import_bank(live)] if live else [])]


def _report(run: str) -> "Report":
    from faultchain.evaluation.ledger import Run

    return Run.open(run, settings_with().home).report()


def _print(report: "Report", as_json: bool, html: Path | None) -> None:
    from faultchain.api.cli.printing import evaluation as evaluation_view

    typer.echo(report.model_dump_json()) if as_json else evaluation_view.print_report(report)
    if html:
        evaluation_view.write_page(report, html)
