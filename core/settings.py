"""Settings: from `FAULTCHAIN_*` environment variables, and else from the data folder's config file.

Each field's docstring is also its comment in the file that `faultchain init` writes.
"""

import os
from pathlib import Path
from typing import Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    SecretStr,
    ValidationError,
    field_validator,
)

from faultchain.core.documented import Documented
from faultchain.core.errors import InputError

PREFIX = "FAULTCHAIN_"
CONFIG_FILE = "config.yaml"
"""In the data folder. One in the current folder would let a stranger's files choose the model."""


def _default_home() -> Path:
    return Path.home() / ".faultchain"


class Settings(Documented, BaseModel):
    """Faultchain's settings, from arguments, `FAULTCHAIN_*` variables and the config file."""

    model_config = ConfigDict(extra="forbid")

    home: Path = Field(default_factory=_default_home)
    """The data folder."""

    rules: tuple[Path, ...] = ()
    """Folders of your own rules."""
    metric_kinds: Path | None = None
    """A YAML table of your own metric names, tried before the built-in one."""
    sources: Path | None = None
    """The file that names the live sources. By default, sources.yaml in the data folder."""
    policy: Path | None = None
    """The file that permits recovery actions. By default, policy.yaml in the data folder."""

    graph_url: str | None = None
    """A Neo4j server, such as `neo4j://host:7687`. Without one, the graph is in the data folder."""
    graph_user: str = "neo4j"
    """The user of the Neo4j server."""
    graph_password: SecretStr | None = None
    """The password of that user."""
    graph_database: str | None = None
    """The Neo4j database, if not the server's default."""

    llm_url: str | None = None
    """An OpenAI-compatible base URL. No model is called unless this and `llm_model` are set."""
    llm_model: str | None = None
    """The model's name at that URL."""
    llm_api_key: SecretStr | None = None
    """The key to that URL. `OPENAI_API_KEY` is never sent."""
    llm_output: Literal["json_schema", "json_mode", "function_calling"] | None = None
    """How to ask for structured output: `json_schema`, `json_mode` or `function_calling`.
    By default, as suits the model."""
    llm_timeout: PositiveFloat = 20
    """Seconds for one question to the model, with its retry."""
    llm_tokens: int = Field(default=2500, ge=500)
    """The size of a prompt, at most."""

    embedding_model: str | None = None
    """A sentence-transformers model for the knowledge base, by name or folder, or `none`."""
    qdrant_url: str | None = None
    """A Qdrant server. Without one, the knowledge base's vectors are in the data folder."""
    qdrant_api_key: SecretStr | None = None
    """The key to the Qdrant server."""

    api_key: SecretStr | None = None
    """An administrator's key to the service."""
    hosts: str = ""
    """The names under which the service is reached, other than localhost, with commas between."""
    public_url: str | None = None
    """Where people open the service, for the link in a notification."""
    workers: int | None = Field(default=None, ge=0)
    """The service's processes that diagnose. By default, one for each core, and four at most.
    With 0, the server only takes jobs."""
    queue_limit: int = Field(default=1000, ge=1)
    """How many jobs may be unfinished before new ones are refused."""
    upload_mib: int = Field(default=1024, ge=1)
    """The largest upload, in MiB."""
    job_timeout: PositiveFloat = 600
    """Seconds before a job's process is killed and the job fails."""
    alert_wait: float = Field(default=15, ge=0, le=600)
    """Seconds without a new related alert before a group of them is diagnosed."""
    webhook_url: SecretStr | None = None
    """An address that is told of each job that ends."""
    webhook_format: Literal["plain", "slack"] = "plain"
    """What is posted there: `plain`, or `slack` for an incoming webhook."""

    def __init__(self, **given: Any) -> None:
        """What is given wins over the environment, and the environment over the file."""
        variables = {name.upper(): value for name, value in os.environ.items() if value}
        places = {name: f"{PREFIX}{name.upper()}" for name in type(self).model_fields}
        values = {name: variables[place] for name, place in places.items() if place in variables}
        chosen: dict[str, Any] = values | given
        places |= {name: name for name in given}
        file = Path(chosen.get("home") or _default_home(), CONFIG_FILE)
        # A link to nothing is an error: to pass over it could leave the service without its key.
        if os.path.lexists(file):
            from faultchain.core.config_file import read_config

            for name, entry in read_config(file, type(self)).items():
                if name not in chosen:
                    chosen[name], places[name] = entry
        try:
            super().__init__(**chosen)
        except ValidationError as error:
            # Not chained, since pydantic's own message repeats the value, which may be a secret.
            first = error.errors()[0]
            raise InputError(places[str(first["loc"][0])], f"{first['msg']}.") from None

    @field_validator("rules", mode="before")
    @classmethod
    def _split_paths(cls, value: object) -> object:
        return list(filter(None, value.split(os.pathsep))) if isinstance(value, str) else value
