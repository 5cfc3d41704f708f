"""Alerts, as Alertmanager and Grafana send them, and the entity that each is about."""

import hashlib
import json
import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from faultchain.core.documented import Documented
from faultchain.core.redaction import redact
from faultchain.formats.responses.alertmanager import Labelled
from faultchain.graph.model import Entity
from faultchain.telemetry.labels import entity_names

log = logging.getLogger(__name__)

# Twenty times the largest storm that we plan for.
MOST_ALERTS = 10_000
# An annotation can hold a whole runbook, and a label a whole query.
LONGEST_MESSAGE, LONGEST_NAME = 2000, 253
NAMESPACE_LABELS = ("exported_namespace", "namespace", "kubernetes_namespace")
NODE_LABELS = ("exported_node", "node", "kubernetes_node", "k8s_node_name", "node_name", "nodename")
UNKNOWN = "unknown"
"""The entity of an alert whose labels name none."""


class Alert(BaseModel, frozen=True):
    """One firing of one alert, as it is kept."""

    id: str
    time: datetime
    name: str
    message: str
    level: str | None
    names: tuple[str, ...]
    """Its labels' names for its entity, the likeliest first."""
    namespace: str
    group: str
    """The sender's group, where it has one."""
    node: str = ""
    """The cluster's node that its labels name: where its entity runs, or that entity itself."""
    entity: str = UNKNOWN
    known_as: Entity | None = None
    """In the stored graph."""
    reach: int = 0
    """How many entities its entity depends on."""
    left_out: int = 0
    """How many alerts the sender cut from the notification that brought it."""


class Firing(Labelled):
    """One odd time or label must not cost the rest of a batch."""

    status: str | None = None

    @field_validator("starts_at", mode="wrap")
    @classmethod
    def _unless_unreadable(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        try:
            return read(value)
        except ValidationError:
            return None

    @field_validator("labels", "annotations", mode="before")
    @classmethod
    def _as_texts(cls, value: object) -> object:
        if not isinstance(value, dict):
            return {} if value is None else value
        stated = {key: each for key, each in value.items() if each is not None}
        return {
            k: each if isinstance(each, str) else json.dumps(each) for k, each in stated.items()
        }


class _Match(BaseModel):
    tags: dict[str, str] | None = None


class Notification(Documented, BaseModel):
    """Alertmanager's webhook, which Grafana's extends; or that of Grafana's legacy alerting."""

    status: str = "firing"
    group_key: Annotated[str, Field(alias="groupKey")] = ""
    alerts: Annotated[list[Firing], Field(fail_fast=True, max_length=MOST_ALERTS)] = []
    left_out: Annotated[int | None, Field(alias="truncatedAlerts")] = None
    """How many more alerts the sender had than it may send."""
    rule_name: Annotated[str | None, Field(alias="ruleName")] = None
    """This and the rest are read only from legacy alerting."""
    state: str = "alerting"
    message: str = ""
    tags: dict[str, str] | None = None
    matches: Annotated[
        list[_Match] | None, Field(alias="evalMatches", fail_fast=True, max_length=MOST_ALERTS)
    ] = None

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if "alerts" not in self.model_fields_set and not self.rule_name:
            raise ValueError("a notification has `alerts`")
        return self

    def firing(self, now: datetime) -> list[Alert]:
        """The alerts that tell of trouble. One that does not say when it began, began `now`."""
        found = [a for a in self._all() if "resolved" not in (a.status or self.status).lower()]
        for why in sorted({each.unevaluated for each in found if each.unevaluated}):
            log.warning("An alert starts no diagnosis", extra={"error": _clean(why, LONGEST_NAME)})
        troubled = (each for each in found if not (each.unevaluated or each.is_heartbeat))
        return [_alert(each, self, now) for each in troubled]

    def _all(self) -> Iterator[Firing]:
        yield from self.alerts
        if self.rule_name and not self.alerts and self.state == "alerting":
            for match in self.matches or [_Match()]:
                labels = (match.tags or {}) | (self.tags or {}) | {"alertname": self.rule_name}
                yield Firing(labels=labels, annotations={"summary": self.message})


def _alert(firing: Firing, sent_in: Notification, now: datetime) -> Alert:
    labels = {key: _clean(value, LONGEST_NAME) for key, value in firing.tags.items()}
    time = (firing.began or now).astimezone(UTC)
    # With no start, repeats of one firing can be told from a new one only roughly.
    identity = [
        sorted(firing.labels.items()),
        time.isoformat(timespec="auto" if firing.began else "hours"),
    ]
    return Alert(
        id=_hash(identity),
        time=time,
        name=_clean(firing.name, LONGEST_NAME),
        message=_clean(firing.message, LONGEST_MESSAGE),
        level=labels.get("severity"),
        names=tuple(entity_names(labels)),
        namespace=next(filter(None, map(labels.get, NAMESPACE_LABELS)), ""),
        group=_hash(sent_in.group_key) if sent_in.group_key else "",
        left_out=max(sent_in.left_out or 0, 0),
        node=next(filter(None, map(labels.get, NODE_LABELS)), ""),
    )


def _clean(text: str, length: int) -> str:
    return redact(text.replace("\0", "").strip())[:length]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
