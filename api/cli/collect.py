"""The commands that write a bundle from a live system."""

import shlex
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from faultchain.api.cli.live import Entity, Question, announce
from faultchain.api.cli.options import AsJson, settings_with
from faultchain.api.cli.printing.tables import print_result, printable


class _QuestionByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_question = args and args[0] not in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, ["question", *args] if is_question else args)


app = typer.Typer(
    cls=_QuestionByDefault,
    help='Write an incident bundle from a live system: faultchain collect "orders are slow".',
    no_args_is_help=True,
)


@app.command("question")
def from_question(
    question: Question,
    entity: Entity = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder.", show_default="in the data folder"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Save what your sources have on a question, without diagnosing. The word is optional."""
    from faultchain.engine.live.asking import collect
    from faultchain.telemetry.bundle.observations import named_gaps
    from faultchain.telemetry.sources.kubernetes.collection import require_unused

    if out:
        require_unused(out)
    saved = collect(" ".join(question), settings_with(), entity=entity, out=out, announce=announce)
    calls, rows = len(saved.observations), sum(each.rows for each in saved.observations)
    counts, said = {"calls": calls, "rows": rows}, f"{rows} rows from {calls} calls"
    _print_bundle(saved.folder, counts, said, list(named_gaps(saved.observations)), as_json)


@app.command()
def kubernetes(
    namespace: Annotated[str, typer.Option("--namespace", "-n", help="The namespace to read.")],
    context: Annotated[
        str | None, typer.Option(help="A kubectl context, if not the current one.")
    ] = None,
    kubeconfig: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A kubeconfig, if not kubectl's own.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder.", show_default="NAMESPACE-TIME"),
    ] = None,
    logs: Annotated[bool, typer.Option(help="Whether to fetch the containers' logs.")] = True,
    as_json: AsJson = False,
) -> None:
    """Read a namespace through your kubectl. Nothing is changed, and no Secret's value is kept."""
    from faultchain.telemetry.sources.kubernetes.collection import collect, require_unused
    from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl

    if out:
        require_unused(out)
    collection = collect(Kubectl(context, kubeconfig), namespace, logs=logs)
    out = out or Path(f"{namespace}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}")
    collection.write(out)
    counts = {"objects": collection.objects, "logs": collection.logs}
    said = f"{collection.objects} objects and {collection.logs} logs"
    _print_bundle(out, counts, said, collection.notes, as_json)


def _print_bundle(
    folder: Path, counts: dict[str, int], said: str, notes: Sequence[str], as_json: bool
) -> None:
    """`said` is the counts in words."""
    for note in () if as_json else notes:
        typer.echo(f"note: {printable(note)}", err=True)
    text = f"Wrote {said} to {folder}.\nNext: faultchain diagnose {shlex.quote(str(folder))}"
    print_result({"bundle": str(folder), **counts, "notes": notes}, text, as_json)
