"""The commands of a reviewer."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from faultchain.api.cli.options import AsJson, settings_with
from faultchain.api.cli.printing.tables import print_lines, print_result, print_table, write_report
from faultchain.core.errors import InputError
from faultchain.core.input_files import option_of
from faultchain.core.text import counted

app = typer.Typer(help="Confirm or correct diagnoses, and learn from them.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(help="A diagnosis's id, or the start of it.")]
Note = Annotated[str, typer.Option(help="What you found.")]
Recovery = Annotated[str, typer.Option(help="What fixed it.")]
After = Annotated[
    int | None,
    typer.Option(metavar="NUMBER", help="The last verdict that you saw. A newer one stops yours."),
]
Actions = Annotated[list[str] | None, typer.Option(metavar="ACTION", help="Repeat for more.")]


@app.command("list")
def list_tasks(
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the diagnoses that await a verdict, the newest first."""
    from faultchain.engine.store import review_reason
    from faultchain.service.review.judging import open_tasks

    found = [record.diagnosis for record in open_tasks(settings_with(), limit).records]
    rows = [{"id": d.id, "reason": review_reason(d), "summary": d.summary} for d in found]
    print_table(rows, as_json, "Nothing awaits review.")


@app.command()
def confirm(
    id: Id,
    note: Note = "",
    recovery: Recovery = "",
    approve: Actions = None,
    refuse: Actions = None,
    after: After = None,
    as_json: AsJson = False,
) -> None:
    """Say that a diagnosis is right, and approve or refuse its actions."""
    actions = {"approve": approve or (), "refuse": refuse or ()}
    _judge(id, as_json, outcome="confirmed", note=note, recovery=recovery, after=after, **actions)


@app.command()
def correct(
    id: Id,
    component: Annotated[str | None, typer.Option(help="Where the fault really was.")] = None,
    mechanism: Annotated[str | None, typer.Option(help="Its mechanism's id or title.")] = None,
    mechanism_title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Declares a mechanism that no rule knows.")
    ] = None,
    no_fault: Annotated[bool, typer.Option("--no-fault", help="Nothing was wrong.")] = False,
    note: Note = "",
    recovery: Recovery = "",
    after: After = None,
    as_json: AsJson = False,
) -> None:
    """Say what the cause really was."""
    cause = {"component": component, "mechanism": mechanism, "mechanism_title": mechanism_title}
    outcome = "no_fault" if no_fault else "corrected"
    _judge(id, as_json, outcome=outcome, note=note, recovery=recovery, after=after, **cause)


@app.command("to-case")
def to_case(
    id: Id,
    suite: Annotated[Path, typer.Argument(help="A suite's folder, new or old.")],
    as_json: AsJson = False,
) -> None:
    """Add a reviewed diagnosis's bundle to a suite, with the verdict as its label."""
    from faultchain.service.review.reuse import add_case

    folder = add_case(settings_with(), id, suite)
    said = f"Wrote {folder}. Try: faultchain eval run {suite}"
    print_result({"bundle": str(folder)}, said, as_json)


@app.command("to-entry")
def to_entry(id: Id, as_json: AsJson = False) -> None:
    """Add a reviewed diagnosis to the knowledge base, as its verdict tells it."""
    from faultchain.service.review.reuse import add_entry

    entry = add_entry(settings_with(), id)
    said = f"It is in the knowledge base. See: faultchain kb show {entry.id}"
    print_result(entry.model_dump(mode="json"), said, as_json)


@app.command()
def features(id: Id, as_json: AsJson = False) -> None:
    """List what moved in a diagnosed incident: the features by which a repeat is known."""
    from faultchain.engine.learning.lessons import vector_of
    from faultchain.engine.store import find

    home = settings_with().home
    vector = vector_of(find(id, home).diagnosis.id, home)
    moves = zip(vector.features, vector.moves["shift"].tolist(), strict=True) if vector else ()
    rows = [
        {"entity": entity, "signal": signal.value, "feature": name, "shift": round(shift, 2)}
        for (entity, signal, name), shift in sorted(moves, key=lambda move: -abs(move[1]))
    ]
    print_table(rows, as_json, "Nothing moved." if vector else "It was stored without them.")


@app.command()
def learn(as_json: AsJson = False) -> None:
    """Learn now from the verdicts on diagnoses of an earlier release, by reading their bundles."""
    from dataclasses import asdict

    from faultchain.service.review.reuse import learn_from_old_verdicts

    learned = learn_from_old_verdicts(settings_with())
    said = f"Verdicts that teach from now on: {learned.taught}."
    if learned.without_bundle:
        said += f" Those whose bundle is gone or has changed: {learned.without_bundle}."
    print_result(asdict(learned), said, as_json)


@app.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(help="Where to write. By default, standard output.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write reviewed diagnoses as chat-format JSON Lines, to fine-tune a model."""
    from faultchain.service.review.training_examples import FEWEST_EXAMPLES, training_set

    found = training_set(settings_with())
    lines = [each.line for each in found.examples]
    kinds = Counter(each.kind.value for each in found.examples)
    if lines:
        counts = ", ".join(f"{kind.replace('_', ' ')}: {n}" for kind, n in sorted(kinds.items()))
        told = [f"Wrote {counted(len(lines), 'example')} ({counts})."]
    else:
        told = ["There is nothing to export. `faultchain review list` shows what awaits a verdict."]
    told += (f"Left out {count}: {reason}." for reason, count in found.left_out.items())
    if 0 < len(lines) < FEWEST_EXAMPLES:
        told.append(f"OpenAI's fine-tuning needs at least {FEWEST_EXAMPLES}.")
    if file is None:
        print_lines(lines)
        typer.echo("\n".join(told), err=True)
        return
    if lines:
        write_report(file, "".join(f"{line}\n" for line in lines))
    document = {"examples": len(lines), "answers": kinds, "left_out": found.left_out}
    print_result(document, "\n".join(told), as_json)


def _judge(id: str, as_json: bool, **said: Any) -> None:
    from getpass import getuser

    from faultchain.service.review.judging import give_verdict
    from faultchain.service.review.teaching import what_it_teaches
    from faultchain.service.review.verdicts import Judgement, NewerVerdictError

    try:
        judgement = Judgement.checked(said)
    except InputError as error:
        raise InputError(option_of(error.place), error.problem) from None
    settings = settings_with()
    try:
        verdict = give_verdict(settings, id, judgement, getuser())
    except NewerVerdictError as error:
        fix = f"To overrule it, add --after {error.verdict.number}."
        raise InputError(id, error.problem, fix) from None
    except InputError as error:
        if error.place not in ("component", "mechanism"):
            raise
        raise InputError(option_of(error.place), error.problem, error.fix, error.cli_fix) from None
    told = [f"Verdict {verdict.number} is kept beside {id}. {what_it_teaches(settings, verdict)}"]
    told += (
        f"{action}: {'permitted' if action in verdict.permitted else 'approved, but may not run'}"
        for action in verdict.approve
    )
    print_result(verdict.model_dump(mode="json"), "\n".join(told), as_json)
