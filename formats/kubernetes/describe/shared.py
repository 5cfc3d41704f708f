"""Parts that the descriptions of several kinds have."""

import re

from faultchain.formats.kubernetes.outline import Outline, assignments, lines, rows, value
from faultchain.formats.kubernetes.values import HIDDEN, Body

_REQUIREMENT = re.compile(r"(!?)([\w./-]+)(?:(!?=)=?([\w.-]*)| (in|notin) \(([^)]*)\))?")
_OPERATORS = {"=": "In", "!=": "NotIn", "in": "In", "notin": "NotIn"}


def metadata(labels: Outline) -> Body:
    kind, _, owner = value(labels.get("Controlled By")).partition("/")
    return {
        "name": value(labels.get("Name")),
        "namespace": value(labels.get("Namespace")),
        "labels": assignments(lines(labels.get("Labels"))),
        "creationTimestamp": value(labels.get("CreationTimestamp")),
        "deletionTimestamp": value(labels.get("Status")).startswith("Terminating"),
        "ownerReferences": [{"kind": kind, "name": owner, "controller": True}] if owner else [],
    }


def phase(labels: Outline) -> str:
    """An object that is being deleted shows that in place of its phase."""
    status = value(labels.get("Status"))
    return "" if status.startswith("Terminating") else status


def selector(text: str) -> Body:
    """From `app=web,tier in (a,b),!canary`."""
    terms = []
    for no, key, sign, one, word, many in _REQUIREMENT.findall("" if text[:1] == "<" else text):
        operator = _OPERATORS.get(sign or word) or ("DoesNotExist" if no else "Exists")
        values = [one] if sign else re.findall(r"[^, ]+", many)
        terms.append({"key": key, "operator": operator, "values": values})
    return {"matchExpressions": terms}


def conditions(block: str | None) -> list[Body]:
    """From a table of type, status and, for a workload, reason."""
    has_reason = "Reason" in "".join(lines(block)[:1])
    return [
        {
            "type": row[0],
            "status": row[1],
            "reason": "".join(row[2:3]) if has_reason else HIDDEN,
            "message": HIDDEN,
        }
        for row in rows(block)
        if len(row) > 1
    ]


def amounts(block: str | None) -> dict[str, str]:
    """From lines such as `cpu:  500m`."""
    split = (line.partition(":") for line in lines(block))
    return {name: amount.strip() for name, _, amount in split if amount}
