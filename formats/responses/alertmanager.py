"""An alert, as Alertmanager and Grafana send it and as their APIs and Prometheus' list it."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from faultchain.core.errors import InputError, Remark
from faultchain.core.times import is_plausible
from faultchain.formats.responses.items import split_items
from faultchain.formats.responses.shapes import not_a_response

# They always fire, to test the path of alerts or to hold others back.
_HEARTBEATS = ("Watchdog", "InfoInhibitor", "DeadMansSwitch")
# What Grafana sends in place of a rule's own alert, with that rule's labels and annotations.
_UNEVALUATED = {"DatasourceNoData": "NoData", "DatasourceError": "Error"}
_WHY = {"NoData": "found no data", "Error": "could not be evaluated"}
_NOT_FIRING = ("inactive", "normal", "pending")
_TRUNCATED = re.compile(rb'"truncatedAlerts"\s*:\s*(\d{1,18})')


class Labelled(BaseModel):
    """An alert as Alertmanager, Prometheus or Grafana gives it: labels, annotations and start."""

    labels: dict[str, str] = {}
    annotations: dict[str, str] | None = None
    starts_at: Annotated[datetime | None, Field(alias="startsAt")] = None

    @property
    def tags(self) -> dict[str, str]:
        """Its labels, with their keys in lower case."""
        return {key.lower(): value for key, value in self.labels.items()}

    @property
    def name(self) -> str:
        """Its `alertname` label, or else `alert`."""
        return self.tags.get("alertname") or "alert"

    @property
    def message(self) -> str:
        """Its description, summary or message, or else its name; or that its query
        found no data.
        """
        said = {key.lower(): value for key, value in (self.annotations or {}).items()}
        if self._reason == "NoData":
            # Its owner chose that this fires it. The annotations tell of a threshold.
            return f"{self.name} fires because its query found no data"
        return said.get("description") or said.get("summary") or said.get("message") or self.name

    @property
    def is_heartbeat(self) -> bool:
        """Whether it fires by design and tells of no fault, as `Watchdog` does."""
        return self.name in _HEARTBEATS

    @property
    def unevaluated(self) -> str | None:
        """What went wrong, if it tells of Grafana's query and not of the entity."""
        state = "Error" if self._reason == "Error" else _UNEVALUATED.get(self.name, self._state)
        rule = self.tags.get("rulename") or self.name
        return f"Grafana's rule {rule!r} {_WHY[state]}" if state in _WHY else None

    @property
    def _state(self) -> str:
        return ""

    @property
    def _reason(self) -> str:
        """Why Grafana fires it, if not for its threshold."""
        return (self.annotations or {}).get("grafana_state_reason", "")

    @property
    def began(self) -> datetime | None:
        """When it began; None if that is missing or implausible. A time without a zone
        is in UTC.
        """
        if not (self.starts_at and is_plausible(self.starts_at)):
            return None
        return self.starts_at if self.starts_at.tzinfo else self.starts_at.replace(tzinfo=UTC)


class _Listed(Labelled):
    active_at: Annotated[datetime | None, Field(alias="activeAt")] = None
    state: str = "firing"
    rule_name: Annotated[str | None, Field(alias="ruleName")] = None

    @property
    def is_firing(self) -> bool:
        return self._state.lower() not in _NOT_FIRING and not self.is_heartbeat

    @property
    def _state(self) -> str:
        """Grafana adds the reasons for a state, as in `Normal (NoData, KeepLast)`."""
        return self.state.partition(" (")[0]

    @property
    def _reason(self) -> str:
        return self.state.partition(" (")[2].removesuffix(")") or super()._reason


def truncated(count: int) -> str:
    """The message that a webhook's sender left out `count` alerts, and how to get them."""
    return f"The sender left out {count:,} alerts. Raise `max_alerts` in its webhook."


def read_alerts(place: str, data: bytes, gaps: list[str]) -> Iterator[tuple[Labelled, int]]:
    """Each firing of an alert once, with its line. One that has been resolved since counts too."""
    seen = set()
    if left_out := sum(map(int, _TRUNCATED.findall(data))):
        gaps.append(f"{place}: {truncated(left_out)}")
    no_zone = Remark(f"{place}: times that name no zone were read as UTC.")
    for text, line in split_items(place, data, ("data", "alerts"), gaps):
        alert = _listed(f"{place}, line {line}", text)
        if alert.rule_name:
            problem = "Grafana's legacy alerts do not say when they began."
            raise InputError(place, problem, "Leave it out, and state the entity and the start.")
        alert.starts_at = alert.starts_at or alert.active_at
        if alert.starts_at and not alert.starts_at.tzinfo and no_zone not in gaps:
            gaps.append(no_zone)
        identity = (frozenset(alert.labels.items()), alert.began)
        if not alert.is_firing or identity in seen:
            continue
        seen.add(identity)
        if not alert.unevaluated:
            yield alert, line
        elif (gap := f"{place}: {alert.unevaluated}, so it is no evidence.") not in gaps:
            gaps.append(gap)


def _listed(place: str, text: bytes) -> _Listed:
    try:
        return _Listed.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        why = f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
        raise not_a_response("Alertmanager", place, why) from None
