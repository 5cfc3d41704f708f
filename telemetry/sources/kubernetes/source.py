"""A Kubernetes namespace as a source of an investigation."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl
from faultchain.telemetry.sources.source import Deadline, Reading, Request, Source, SourceError


class Kubernetes(Source):
    """Reads the objects, events and pod logs of one Kubernetes namespace, through kubectl."""

    tool = "cluster"

    type: Literal["kubernetes"] = "kubernetes"
    namespace: str = Field(pattern=r"^[a-z0-9][a-z0-9-]*$")
    context: str | None = None
    kubeconfig: Path | None = None
    logs: bool = True

    def query(self, request: Request) -> str:
        """A summary of the kubectl calls, for the record."""
        return f"kubectl get{' and logs' if self.logs else ''} --namespace={self.namespace}"

    def check(self, deadline: Deadline) -> str:
        """Lists the namespace's pods, and says how many there are."""
        answer = self._kubectl(deadline).run(
            "get", "pods", f"--namespace={self.namespace}", "--output=name"
        )
        if answer.error:
            raise SourceError(answer.error)
        return f"{self.namespace} has {len(answer.output.split())} pods"

    def fetch(self, request: Request) -> Reading:
        """The whole namespace as it is now, as files, whatever entities and window are
        asked for.
        """
        # Its many classes take a while to import, and most investigations have no use for them.
        from faultchain.telemetry.sources.kubernetes.collection import NOTES_FILE, collect

        found = collect(self._kubectl(request.deadline), self.namespace, logs=self.logs)
        own = ("incident.json", NOTES_FILE)
        files = {name: data for name, data in found.files.items() if name not in own}
        return Reading(files=files, gaps=found.notes)

    def _kubectl(self, deadline: Deadline) -> Kubectl:
        kubeconfig = self.kubeconfig.expanduser() if self.kubeconfig else None
        return Kubectl(self.context, kubeconfig, deadline=deadline)
