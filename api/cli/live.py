"""The commands that investigate a live system, and check that they can."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from faultchain.api.cli.options import CHECK_FAILED, AsJson, RuleFolders, settings_with
from faultchain.api.cli.printing.diagnosis_formats import AsMarkdown, Verbose, print_diagnosis
from faultchain.api.cli.printing.tables import print_table, printable

if TYPE_CHECKING:
    from faultchain.engine.live.investigation import Investigation

app = typer.Typer()

Question = Annotated[
    list[str],
    typer.Argument(metavar="QUESTION", help="What is wrong, where, and since when."),
]
Entity = Annotated[
    str | None, typer.Option(help="Where the symptom was seen, if the question does not say.")
]


@app.command()
def ask(
    question: Question,
    entity: Entity = None,
    route: Annotated[
        Literal["single", "multi", "auto"],
        typer.Option(help="One plan that stops early, or its domains side by side."),
    ] = "auto",
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
    verbose: Verbose = False,
    rules: RuleFolders = None,
) -> None:
    """Answer a question, in English or Chinese, from your live sources. They are only read."""
    from faultchain.engine.live import asking

    text, settings = " ".join(question), settings_with(rules)
    diagnosis = asking.ask(text, settings, entity=entity, route=route, announce=announce)
    print_diagnosis(diagnosis, as_json, as_markdown, verbose)


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check each live source, each store and the model."""
    from faultchain.engine.live.doctor import examine

    checkups = examine(settings_with())
    print_table([asdict(each) for each in checkups], as_json, "")
    raise typer.Exit(CHECK_FAILED if any(each.result == "failed" for each in checkups) else 0)


def announce(investigation: "Investigation") -> None:
    """Prints how the question was read, and where the evidence stays if the run is cut short."""
    where = investigation.checkpoint.folder
    typer.echo(printable(f"Reading about {investigation.inquiry}, into {where}"), err=True)
