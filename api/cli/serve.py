"""The commands that run and look after the service."""

import json
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from faultchain.api.cli.options import AsJson, RuleFolders, settings_with
from faultchain.api.cli.output import print_table
from faultchain.core.errors import InputError

app = typer.Typer()
keys = typer.Typer(help="Make and revoke keys to the service.", no_args_is_help=True)
review = typer.Typer(
    help="Confirm or correct diagnoses, and learn from them.", no_args_is_help=True
)
app.add_typer(keys, name="keys")
app.add_typer(review, name="review")

Id = Annotated[str, typer.Argument(help="A diagnosis's id, or the start of it.")]
Note = Annotated[str, typer.Option(help="What you found.")]
Recovery = Annotated[str, typer.Option(help="What fixed it.")]
Actions = Annotated[list[str] | None, typer.Option(metavar="ACTION", help="Repeat for more.")]


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="Any but loopback needs a key.")] = "127.0.0.1",
    rules: RuleFolders = None,
) -> None:
    """Serve the HTTP API and the web pages, and take alerts."""
    from faultchain.api.http import server

    server.serve(settings_with(rules), host, port)


@app.command()
def backup(
    target: Annotated[Path, typer.Argument(help="A new .tar.gz file.")], as_json: AsJson = False
) -> None:
    """Copy the data folder, even while it is served. To restore, unpack it into an empty one."""
    from faultchain.core.config_file import secrets_in
    from faultchain.core.settings import CONFIG_FILE, Settings
    from faultchain.service.upkeep import back_up

    settings = settings_with()
    back_up(settings, target)
    config = settings.home / CONFIG_FILE
    secrets = secrets_in(config, Settings) if config.exists() else []
    held = f" It holds {CONFIG_FILE}, with {', '.join(secrets)}: keep it secret." if secrets else ""
    _say({"backup": str(target), "secrets": secrets}, f"Wrote {target}.{held}", as_json)


@app.command()
def prune(
    days: Annotated[int, typer.Option(min=0, max=36500, help="Keep what is newer than this.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove old diagnoses, jobs, uploads and investigations. Reviewed diagnoses stay."""
    from faultchain.service import upkeep

    removed = asdict(upkeep.prune(settings_with(), timedelta(days=days), dry_run=dry_run))
    counts = ", ".join(f"{kind}: {count}" for kind, count in removed.items())
    _say(removed, f"{'Would remove' if dry_run else 'Removed'} {counts}.", as_json)


@keys.command("create")
def create_key(
    name: Annotated[str, typer.Argument(help="Who holds it. Logs and verdicts show this.")],
    role: Annotated[Literal["read", "write", "admin"], typer.Option()] = "read",
    as_json: AsJson = False,
) -> None:
    """Print a new key, this once. From then on, every request needs a key."""
    from faultchain.service import keys

    key = keys.create_key(settings_with(), name, keys.Role(role))
    _say({"name": name, "role": role, "key": key}, key, as_json)


@keys.command("list")
def list_keys(as_json: AsJson = False) -> None:
    """List the keys by name."""
    from pydantic_core import to_jsonable_python

    from faultchain.service import keys

    print_table(to_jsonable_python(keys.list_keys(settings_with())), as_json, "There are no keys.")


@keys.command("revoke")
def revoke_key(name: str, as_json: AsJson = False) -> None:
    """Stop a key from working, at once."""
    from faultchain.service import keys

    keys.revoke_key(settings_with(), name)
    _say({"revoked": name}, f"Revoked {name}.", as_json)


@review.command("list")
def list_tasks(
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the diagnoses that await a verdict, the newest first."""
    from faultchain.engine.record import review_reason
    from faultchain.service.reviews import open_tasks

    found = [record.diagnosis for record in open_tasks(settings_with(), limit).records]
    rows = [{"id": d.id, "reason": review_reason(d), "summary": d.summary} for d in found]
    print_table(rows, as_json, "Nothing awaits review.")


@review.command()
def confirm(
    id: Id,
    note: Note = "",
    recovery: Recovery = "",
    approve: Actions = None,
    refuse: Actions = None,
    as_json: AsJson = False,
) -> None:
    """Say that a diagnosis is right, and approve or refuse its actions."""
    actions = {"approve": approve or (), "refuse": refuse or ()}
    _judge(id, as_json, outcome="confirmed", note=note, recovery=recovery, **actions)


@review.command()
def correct(
    id: Id,
    component: Annotated[str | None, typer.Option(help="Where the fault really was.")] = None,
    mechanism: Annotated[str | None, typer.Option(help="Its mechanism's id.")] = None,
    no_fault: Annotated[bool, typer.Option("--no-fault", help="Nothing was wrong.")] = False,
    note: Note = "",
    recovery: Recovery = "",
    as_json: AsJson = False,
) -> None:
    """Say what the cause really was."""
    cause = {"component": component, "mechanism": mechanism}
    outcome = "no_fault" if no_fault else "corrected"
    _judge(id, as_json, outcome=outcome, note=note, recovery=recovery, **cause)


@review.command("to-case")
def to_case(
    id: Id,
    suite: Annotated[Path, typer.Argument(help="A suite's folder, new or old.")],
    as_json: AsJson = False,
) -> None:
    """Add a reviewed diagnosis's bundle to a suite, with the verdict as its label."""
    from faultchain.service.lessons import add_case

    folder = add_case(settings_with(), id, suite)
    _say({"bundle": str(folder)}, f"Wrote {folder}. Try: faultchain eval run {suite}", as_json)


@review.command("to-entry")
def to_entry(id: Id, as_json: AsJson = False) -> None:
    """Add a reviewed diagnosis to the knowledge base, as its verdict tells it."""
    from faultchain.service.lessons import add_entry

    entry = add_entry(settings_with(), id)
    _say(entry.model_dump(mode="json"), f"Added it. See: faultchain kb show {entry.id}", as_json)


def _judge(id: str, as_json: bool, **said: Any) -> None:
    from getpass import getuser

    from pydantic import ValidationError

    from faultchain.service.reviews import Judgement, give_verdict

    try:
        judgement = Judgement(**said)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"--{first['loc'][0]}", f"{first['msg']}.") from None
    verdict = give_verdict(settings_with(), id, judgement, getuser())
    _say(verdict.model_dump(mode="json"), f"The verdict is kept beside {id}.", as_json)


def _say(document: object, sentence: str, as_json: bool) -> None:
    typer.echo(json.dumps(document) if as_json else sentence)
