"""The one answer to "may this run now?", from the current policy and the standing verdict."""

from faultchain.core.database import shared_transaction
from faultchain.core.errors import FaultchainError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Decision, Diagnosis, Policy
from faultchain.engine.policy import Risk, decide, read_policy, summed_up
from faultchain.service.review.verdicts import Verdict, standing_verdicts

_UNREADABLE = "The policy file cannot be read."


def as_of_now(diagnosis: Diagnosis, settings: Settings) -> Diagnosis:
    """A stored diagnosis, with the standing verdict as `review` and today's answer as `policy`."""
    standing = standing_verdict(diagnosis, settings)
    policy = permission(diagnosis, standing, settings)
    return reviewed(diagnosis, standing).model_copy(update={"policy": policy})


def standing_verdict(diagnosis: Diagnosis, settings: Settings) -> Verdict | None:
    """The last verdict on a diagnosis, or else on another of the same files."""
    with shared_transaction(settings.home) as connection:
        return standing_verdicts(connection, [diagnosis]).get(diagnosis.id)


def reviewed(diagnosis: Diagnosis, standing: Verdict | None) -> Diagnosis:
    """The diagnosis with the standing verdict as its `review`, and its `policy` as it was."""
    return diagnosis.model_copy(update={"review": standing.review() if standing else None})


def permission(diagnosis: Diagnosis, standing: Verdict | None, settings: Settings) -> Policy:
    """Decides which proposed actions may run now, by today's policy and the standing verdict. Each
    keeps the risk that the incident's graph gave it.
    """
    stored = diagnosis.policy.when_diagnosed or diagnosis.policy.decisions
    try:
        policy, _ = read_policy(settings) or (None, None)
    except FaultchainError:
        now = summed_up((_with(each, "denied", _UNREADABLE) for each in stored), configured=True)
    else:
        by_policy = (
            decide(d.action, d.target, Risk[d.risk], d.blast_radius, diagnosis, policy)
            for d in stored
        )
        now = summed_up((_after_review(each, standing) for each in by_policy), policy is not None)
    return now.model_copy(
        update={
            "standing_verdict": standing.number if standing else 0,
            "when_diagnosed": None if now.decisions == stored else stored,
        }
    )


def with_permitted(verdict: Verdict, policy: Policy) -> Verdict:
    """The verdict with `permitted` set to the approved actions that may run. A name that two
    proposals share is permitted only if both are.
    """
    withheld = {each.action for each in policy.decisions if each.verdict != "permitted"}
    decided = {each.action for each in policy.decisions}
    permitted = (
        a for a in verdict.approve if a in decided - withheld and not verdict.holds_back(a)
    )
    return verdict.model_copy(update={"permitted": tuple(permitted)})


def _after_review(decision: Decision, standing: Verdict | None) -> Decision:
    """A reviewer can always stop an action, and can allow only what the policy leaves to one."""
    if standing is None:
        return decision
    if standing.holds_back(decision.action):
        is_refused = decision.action in standing.refuse
        why = "A reviewer refused it." if is_refused else "A reviewer found the diagnosis wrong."
        others = decision.reasons if decision.verdict == "denied" else ()
        return _with(decision, "denied", why, *others)
    if decision.verdict == "needs_approval" and decision.action in standing.approve:
        return _with(decision, "permitted", "The policy allows it, and a reviewer approved it.")
    return decision


def _with(decision: Decision, verdict: str, *reasons: str) -> Decision:
    return decision.model_copy(update={"verdict": verdict, "reasons": reasons})
