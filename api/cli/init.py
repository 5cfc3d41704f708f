"""The command that starts a data folder."""

import json
from pathlib import Path

import typer

from faultchain.api.cli.options import AsJson, settings_with
from faultchain.core.errors import InputError

app = typer.Typer()

# They are written beside the real names: even an empty sources.yaml or policy.yaml counts as one.
_EXAMPLES = Path(__file__).with_name("examples")


@app.command()
def init(as_json: AsJson = False) -> None:
    """Write a commented config file and examples. Nothing is overwritten."""
    from faultchain.core.config_file import commented_config
    from faultchain.core.settings import CONFIG_FILE, Settings

    home = settings_with().home
    texts = {CONFIG_FILE: commented_config(Settings)}
    texts |= {path.name: path.read_text("utf-8") for path in sorted(_EXAMPLES.glob("*.yaml"))}
    done: dict[str, list[str]] = {"written": [], "kept": []}
    for name, text in texts.items():
        is_new = _write_new(home / name, text)
        done["written" if is_new else "kept"].append(str(home / name))
        if not as_json:
            typer.echo(f"Wrote {home / name}" if is_new else f"Kept {home / name} as it is")
    typer.echo(json.dumps(done) if as_json else "Edit what you need. Then: faultchain doctor")


def _write_new(path: Path, text: str) -> bool:
    """Writes a file that only its owner may read, as it will hold secrets. False if it exists."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            path.touch(0o600, exist_ok=False)
        except FileExistsError:
            return False
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        fix = "Set FAULTCHAIN_HOME to a folder that you can write to."
        raise InputError(str(path), f"It cannot be written: {error.strerror}.", fix) from None
    return True
