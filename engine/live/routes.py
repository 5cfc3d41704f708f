"""The two ways through a plan, and the challenge that may ask for more after either."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from faultchain.engine.live.investigation import Investigation, nearest
from faultchain.engine.live.plans import PLANS, TOOLS, Domain
from faultchain.engine.live.steps import CHALLENGE_ROUNDS, MOST_ENTITIES, LiveStep

Route = Literal["single", "multi", "auto"]


def follow(investigation: Investigation, route: Route, multi_helps: bool) -> None:
    """Reads by the symptom's plan, in turn or side by side, and then what the challenge
    asks for.
    """
    plan = PLANS[investigation.inquiry.symptom]
    domains = {TOOLS[tool].domain for tool in plan if tool in investigation.tools}
    if route == "multi" or (route == "auto" and multi_helps and len(domains) > 1):
        _side_by_side(investigation, investigation.steps(plan, investigation.entities))
    else:
        _in_turn(investigation, plan)
    for round in range(1, CHALLENGE_ROUNDS + 1):
        if not investigation.has_time or not (more := _challenge(investigation, round)):
            break
        _side_by_side(investigation, more)


def read_everything(investigation: Investigation) -> None:
    """Reads every source, for a bundle that is diagnosed later, when nothing more can
    be fetched.
    """
    for round in range(CHALLENGE_ROUNDS + 1):
        _side_by_side(investigation, investigation.steps(TOOLS, investigation.entities, round))


def _in_turn(investigation: Investigation, plan: Sequence[str]) -> None:
    for tool in plan:
        for step in investigation.steps([tool], investigation.entities):
            is_bulky = tool in ("logs", "traces") and investigation.has_time
            investigation.take(step, investigation.onset() if is_bulky else None)
        if investigation.has_time and investigation.is_proven():
            return


def _side_by_side(investigation: Investigation, steps: Sequence[LiveStep]) -> None:
    def take(domain: Domain) -> None:
        for step in steps:
            if step.tool.domain is domain:
                investigation.take(step)

    with ThreadPoolExecutor(len(Domain)) as pool:
        list(pool.map(take, Domain))


def _challenge(investigation: Investigation, round: int) -> list[LiveStep]:
    """Further reads: all that is unread until a cause is proven, and after that those which could
    show the cause to be an effect of something else.
    """
    entities = investigation.entities
    suspects, graph = investigation.suspects(), investigation.topology
    if not investigation.is_proven():
        return investigation.steps(
            TOOLS, [*dict.fromkeys([*suspects, *nearest(graph, suspects), *entities])], round
        )
    behind = [suspects[0], *graph.dependencies(suspects[0])][:MOST_ENTITIES]
    # Only traces show that what metrics and logs proved is itself waiting for something.
    traces = investigation.steps(["traces"], entities, round)
    return [*traces, *investigation.steps(("metrics", "changes", "logs"), behind, round)]
