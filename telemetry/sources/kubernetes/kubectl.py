"""The user's own kubectl, for reading only."""

import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from faultchain.core.errors import InputError
from faultchain.core.redaction import redact
from faultchain.telemetry.sources.source import Deadline

TIMEOUT_S = 120
"""For one call, which may fetch many pages of a list or wait for a login in the browser."""


class KubectlOutput(NamedTuple):
    """What one call of kubectl printed, or why it failed."""

    output: bytes
    error: str
    """Empty when the call succeeded."""


@dataclass(frozen=True, slots=True)
class Kubectl:
    """Runs the user's own kubectl with a context and a time limit, for reading only."""

    context: str | None = None
    kubeconfig: Path | None = None
    program: str = "kubectl"
    environment: Mapping[str, str] | None = None
    """In place of the caller's own."""
    deadline: Deadline | None = None
    """For all calls together."""

    def run(self, verb: Literal["get", "logs"], *arguments: str) -> KubectlOutput:
        """Runs one command. A failure or a timeout is in the result's `error`; a kubectl that
        cannot be run raises `InputError`.
        """
        program = shutil.which(self.program)
        if program is None:
            fix = "Install it, or add its folder to PATH."
            raise InputError(self.program, "The program was not found.", fix)
        # Joined with `=`, so that no value can be taken for an option.
        options = {"context": self.context, "kubeconfig": self.kubeconfig}
        chosen = [f"--{name}={value}" for name, value in options.items() if value is not None]
        timeout = self.deadline.left if self.deadline else TIMEOUT_S
        if not timeout:
            return KubectlOutput(b"", "no answer in time")
        try:
            done = subprocess.run(
                [program, verb, *arguments, *chosen],
                stdin=subprocess.DEVNULL,
                env=self.environment,
                capture_output=True,
                timeout=timeout,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return KubectlOutput(b"", f"no answer in {timeout:.0f} s")
        except OSError as error:
            raise InputError(program, f"It cannot be run: {error.strerror}.") from None
        if done.returncode == 0:
            return KubectlOutput(done.stdout, "")
        # Its last line is its conclusion. Those above are retries.
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        printable = "".join(filter(str.isprintable, redact(last)))
        return KubectlOutput(b"", printable or f"exit status {done.returncode}")
