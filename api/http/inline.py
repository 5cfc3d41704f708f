"""The JSON bodies that ask for a diagnosis."""

import json
from io import BytesIO
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from faultchain.core.documented import Documented
from faultchain.core.errors import InputError
from faultchain.core.input_files import OPTIONS
from faultchain.core.text import LONGEST_QUESTION
from faultchain.service.uploads.loose_files import Sent
from faultchain.service.uploads.pastes import TEXT_HELP

Rows = Annotated[list[dict[str, Any]], Field(fail_fast=True)]


class Question(BaseModel):
    """Faultchain fetches the evidence from the sources that are configured on the server."""

    model_config = ConfigDict(extra="forbid")

    question: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)
    ]


class Paste(BaseModel):
    """Text that is read as `faultchain diagnose` reads standard input."""

    model_config = ConfigDict(extra="forbid")

    text: str = Field(description=TEXT_HELP)
    files: dict[str, str] = Field({}, description="The text of loose files beside it, by name.")
    entity: str = Field("", description=OPTIONS["entity"])
    start: str = Field("", description=OPTIONS["start"])
    end: str = Field("", description=OPTIONS["end"])
    timezone: str = Field("", description=OPTIONS["timezone"])
    time_format: str = Field("", description=OPTIONS["time_format"])

    def sent(self) -> list[Sent]:
        """The loose files beside the text, as if they had been uploaded."""
        contents = {name: text.encode(errors="replace") for name, text in self.files.items()}
        return [Sent(name, BytesIO(content)) for name, content in contents.items()]

    def stated(self) -> dict[str, str]:
        """What the request says of the incident, such as its start, without the blank fields."""
        return {key: value.strip() for key, value in self if key in OPTIONS and value.strip()}


class InlineBundle(Documented, BaseModel):
    """A bundle with no archive around it. Each table is a list of rows, with the usual columns."""

    model_config = ConfigDict(extra="forbid")

    name: str = "inline"
    incident: dict[str, Any] | None = None
    """As in incident.json."""
    topology: Rows = []
    metrics: Rows = []
    spans: Rows = []
    logs: Rows = []
    events: Rows = []
    changes: Rows = []
    alerts: Rows = []
    probes: Rows = []
    files: dict[Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,255}$")], str] = {}
    """The text of any other files by their path in the bundle, such as `logs/api.log`."""

    def as_files(self) -> dict[str, bytes]:
        """The bundle's files by name. Row N of a table is line N of its file, so evidence points to
        rows.
        """
        tables = {name: rows for name, rows in self if isinstance(rows, list) and rows}
        texts = {f"{name}.jsonl": "\n".join(map(json.dumps, rows)) for name, rows in tables.items()}
        if self.incident:
            texts["incident.json"] = json.dumps(self.incident)
        if twice := texts.keys() & self.files:
            raise InputError(f"files, {min(twice)}", "It is given twice.", "Leave one out.")
        return {name: text.encode() for name, text in (texts | self.files).items()}


def _series(entity: str, metric: str, usual: float, then: float) -> Rows:
    return [
        {
            "time": f"2025-01-31T14:{minute:02}:00Z",
            "entity": entity,
            "metric": metric,
            "value": (usual if minute < 8 else then) + minute % 2,
        }
        for minute in range(12)
    ]


EXAMPLES = {
    "bundle": {
        "incident": {"title": "Checkout is slow", "entity": "web", "start": "2025-01-31T14:08:00Z"},
        "topology": [{"source": "web", "target": "cart", "relation": "calls"}],
        "metrics": [
            *_series("web", "latency_ms", 80, 900),
            *_series("cart", "cpu_percent", 20, 98),
        ],
    },
    "text": {"text": "ERROR cannot write /data/a: No space left on device", "entity": "orders"},
    "question": {"question": "orders have been timing out since 14:00"},
}
