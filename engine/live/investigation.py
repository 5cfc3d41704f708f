"""One investigation: what has been read, what could be read next, and whether it is enough."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count, product

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis, Status
from faultchain.engine.live.checkpoint import Checkpoint
from faultchain.engine.live.intake import Inquiry
from faultchain.engine.live.plans import TOOLS
from faultchain.engine.live.steps import CHALLENGE_ROUNDS, MOST_ENTITIES, LiveStep, call
from faultchain.engine.pipeline import Analysis, analyse, decide, read_incident
from faultchain.graph.topology import CALLS, CONSUMES, PUBLISHES, Topology
from faultchain.matchers.loader import load_library
from faultchain.telemetry.prepare.periods import START_ERROR
from faultchain.telemetry.sources.source import Request, Source


class Investigation:
    """The state of one live investigation: its sources, what was read, and what that shows."""

    def __init__(
        self,
        inquiry: Inquiry,
        topology: Topology,
        sources: Mapping[str, Source],
        checkpoint: Checkpoint,
        request: Request,
        settings: Settings,
    ) -> None:
        self.inquiry, self.topology, self.checkpoint = inquiry, topology, checkpoint
        self.entities = nearest(topology, [each.name for each in inquiry.entities])
        """Those that could matter, the nearest to the symptom first."""
        self._sources, self._request, self._settings = sources, request, settings
        self._library = load_library(settings.rules)
        self._ids = count(1)
        self._asked: dict[str, set[str]] = defaultdict(set)
        self._analysed: tuple[int, Analysis] | None = None
        self._judged: tuple[int, Diagnosis | None] = (0, None)

    @property
    def tools(self) -> set[str]:
        """The kinds of read that the sources offer, such as `metrics` and `logs`."""
        return {source.tool for source in self._sources.values()}

    @property
    def has_time(self) -> bool:
        """Whether the deadline for reading has not yet passed."""
        return self._request.deadline.left > 0

    def steps(
        self, tools: Iterable[str], entities: Sequence[str], round: int = 0
    ) -> list[LiveStep]:
        """A step for each source of these tools, about the entities that it was not yet asked."""
        failed = {each.source for each in self.checkpoint.observations if each.error}
        usable = [tool for tool in tools if not (TOOLS[tool].only_now and self.inquiry.when.end)]
        steps = []
        for tool, (name, source) in product(usable, self._sources.items()):
            asked = self._asked[name]
            # A namespace is read whole, whoever it is asked about.
            if source.tool != tool or name in failed or (asked and tool == "cluster"):
                continue
            if new := [each for each in entities if source.covers(each) and each not in asked]:
                asked.update(new[:MOST_ENTITIES])
                step = LiveStep(
                    id=f"o{next(self._ids)}",
                    name=name,
                    source=source,
                    entities=tuple(new[:MOST_ENTITIES]),
                    left_out=len(new[MOST_ENTITIES:]) if round == CHALLENGE_ROUNDS else 0,
                    round=round,
                )
                steps.append(step)
        return steps

    def take(self, step: LiveStep, onset: datetime | None = None) -> None:
        """Reads one step's source, and adds the result to the bundle. `onset` replaces the
        question's.
        """
        request = replace(self._request, onset=onset) if onset else self._request
        self.checkpoint.add(*call(step, request))

    def analysis(self) -> Analysis:
        """The analysis of the bundle as it stands, which is kept until the next read."""
        reads, folder = len(self.checkpoint.observations), self.checkpoint.folder
        if not self._analysed or self._analysed[0] != reads:
            bundle = replace(read_incident(folder, self._library, self._settings), name=str(folder))
            self._analysed = reads, analyse(bundle, self._library, self._request.kinds)
        return self._analysed[1]

    def judge(self) -> Diagnosis | None:
        """What the engine makes of the bundle so far. It stores nothing and asks no model."""
        reads = sum(bool(each.files) for each in self.checkpoint.observations)
        if reads != self._judged[0]:
            try:
                self._judged = reads, decide(self.analysis())
            except InputError:
                # There is no telemetry yet. If that lasts, the final diagnosis says so.
                self._judged = reads, None
        return self._judged[1]

    def is_proven(self) -> bool:
        """Whether what was read so far proves a cause. One kind of source proves nothing, so the
        engine is not run on fewer than two.
        """
        reads = [each for each in self.checkpoint.observations if each.files]
        kinds = {file.partition("/")[0] for each in reads for file in each.files}
        diagnosis = self.judge() if len(kinds - {"alerts", "changes"}) > 1 else None
        return diagnosis is not None and diagnosis.status is Status.DIAGNOSED

    def onset(self) -> datetime | None:
        """When the leading candidate broke, if the question left that open by enough to matter."""
        start = self.inquiry.when.start
        if start and self.inquiry.end - start <= START_ERROR:
            return None
        diagnosis = self.judge()
        if not diagnosis or not diagnosis.candidates:
            return None
        broken = diagnosis.candidates[0].broken_fact
        time = next(each.time for each in diagnosis.evidence if each.id == broken)
        return time if time in self._request.window else None

    def suspects(self) -> list[str]:
        """The components of the candidates so far, the likeliest first."""
        diagnosis = self.judge()
        return [each.component for each in diagnosis.candidates] if diagnosis else []


def nearest(topology: Topology, entities: Sequence[str]) -> list[str]:
    """The entities, what they need, who calls them, and then what those need, ever further."""
    found = dict.fromkeys(entities)
    ring, users = list(found), product(found, (CALLS, PUBLISHES, CONSUMES))
    callers = [name for each, relation in users for name in topology.dependants(each, relation)]
    while ring:
        ring = [*dict.fromkeys(d for each in ring for d in topology.dependencies(each))]
        ring = [each for each in ring if each not in found]
        # A caller shows the impact. What else it calls is no cause of this symptom.
        found |= dict.fromkeys([*ring, *callers])
    return list(found)
