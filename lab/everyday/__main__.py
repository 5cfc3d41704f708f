"""The commands `python -m lab.everyday list` and `python -m lab.everyday run`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from lab.errors import LabError
from lab.everyday.experiment import FAULT_S, HEALTHY_S, record
from lab.everyday.scenarios import SCENARIOS
from lab.everyday.system import require_programs
from lab.suite import Suite

app = typer.Typer(
    help="Record everyday faults of a traced system on loopback.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.command("list")
def list_scenarios() -> None:
    """List the scenarios."""
    width = max(map(len, SCENARIOS))
    for name, scenario in SCENARIOS.items():
        typer.echo(f"{name:{width}}  {scenario.what}")


@app.command()
def run(
    out: Annotated[Path, typer.Option(metavar="SUITE", help="The suite to begin or add to.")],
    names: Annotated[list[str] | None, typer.Argument(metavar="SCENARIO...")] = None,
    healthy: Annotated[int, typer.Option(min=4, help="Seconds before the fault.")] = HEALTHY_S,
    fault: Annotated[int, typer.Option(min=4, help="Seconds of the fault.")] = FAULT_S,
) -> None:
    """Record the scenarios that are named, or else all of them."""
    for name in names or ():
        if name not in SCENARIOS:
            raise typer.BadParameter(f"No scenario {name!r}. Choose from: {', '.join(SCENARIOS)}.")
    try:
        require_programs()
        suite = Suite(out)
    except LabError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from error
    failed = False
    for name in names or SCENARIOS:
        try:
            typer.echo(f"{name}: recorded {record(name, suite, healthy, fault)}")
        except LabError as error:
            typer.echo(f"{name}: {type(error).__name__}: {error}", err=True)
            failed = True
    raise typer.Exit(1 if failed else 0)


if __name__ == "__main__":
    # Being told to end, or losing the terminal, cleans up as Ctrl-C does.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    app(prog_name="python -m lab.everyday")
