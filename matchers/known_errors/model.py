"""A known error as its author writes it, and the rule that it stands for."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property

from pydantic import Field

from faultchain.core.documents import KeyPath
from faultchain.matchers.language import validation as lint
from faultchain.matchers.language.conditions import Id, Name, RulePart, Texts, captures
from faultchain.matchers.language.placeholders import with_placeholders_renamed
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.runtime.literal_prefilter import NO_CLUES, Clues, pattern_clues

# One message suggests its mechanism, and is no proof of it.
WEIGHT = 0.6
ERROR_FINDINGS = ("error_logs_rose", "own_errors_rose", "calls_failed", "failure_reported")
"""The findings that may quote a known error."""
OF_CLUSTER = ("pod", "namespace", "container", "job")
"""Placeholders that a cluster's record fills, where no pattern has a group of that name."""

_GROUP = re.compile(r"(?<!\\)\(\?P?<(?=\w+>)")
# Keeps a pattern's groups apart from the fields of the finding.
_CAPTURED = "captured_"


class ErrorKind(StrEnum):
    """How much an error explains. Of several in one log, the kind that is listed first leads."""

    CAUSE = "cause"
    GENERAL = "general"
    FALLBACK = "fallback"
    EFFECT = "effect"
    NOTICE = "notice"


def in_any_case(pattern: str) -> str:
    """A known error's pattern as it is run: ignoring letter case."""
    return f"(?i){pattern}"


class KnownError(RulePart):
    """An error message that is recognised in logs, with its meaning, causes and fix."""

    id: Id
    title: str
    mechanism: Name
    mechanism_title: str | None = None
    """Declares a mechanism id that is not a built-in one."""
    kind: ErrorKind = ErrorKind.CAUSE
    """`general` has many causes, `fallback` is no one product's, `effect` follows from another
    error, and `notice` is only a lead.
    """
    matches: Texts = Field(min_length=1)
    """Regular expressions, in any letter case. Their named groups can be placeholders."""
    except_: Texts = Field((), alias="except")
    """A record that matches one of these is not this error."""
    cleared_by: Texts = ()
    """Once its writer logs one of these, the error is over, and is only a notice."""
    peer: Id | None = None
    """The product that is at fault when a client reports it, or `any` for the peer it names."""
    means: str
    causes: Texts = ()
    """The usual ones, the commonest first."""
    check: str | None = None
    """What tells the causes apart."""
    confirm: str | None = None
    """A read-only command."""
    fix: str | None = None
    action: Name = "config_change"
    """The type of the fix, for the policy gate."""
    docs: str | None = Field(None, pattern=r"^https?://\S+$")
    examples: Texts = ()
    """Log lines that it must recognise, one for each pattern."""

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        """Its `matches`, each made to ignore letter case."""
        return tuple(map(in_any_case, self.matches))

    @property
    def clues(self) -> Clues:
        """Plain texts, of which any record that tells of this error holds one."""
        return NO_CLUES.union(*map(pattern_clues, self.matches))

    @cached_property
    def is_about_peer(self) -> bool:
        """Whether it blames a peer of the service that logs it."""
        return bool(self.peer) or any("peer" in captures(each) for each in self.matches)

    @cached_property
    def rule(self) -> Rule:
        """The rule that matches findings which quote this error, and fills its
        sentences from them.
        """
        groups = [_GROUP.sub(f"(?P<{_CAPTURED}", each) for each in self.patterns if captures(each)]
        # The last pattern lets the step match where masking has changed the phrase.
        phrase = {"phrase": {"matches": [*groups, "^"]}} if groups else {}
        error = {"event": ERROR_FINDINGS, "where": {"known_error": self.id, **phrase}}
        return Rule.model_validate(
            {
                **self.model_dump(include={"id", "title", "mechanism", "mechanism_title", "docs"}),
                "weight": WEIGHT,
                "steps": {
                    "error": {**error, "role": "mechanism", "says": self._filled(self.means)}
                },
                "says": self._filled(self.means),
                "causes": list(map(self._filled, self.causes)),
                "next_checks": [self._filled(self.check)] if self.check else [],
                "confirm": self.confirm and self._filled(self.confirm),
                "recovery": [{"action": self.action, "says": self._filled(self.fix)}]
                * bool(self.fix),
            }
        )

    def _filled(self, template: str | None) -> str:
        """`{path}` is the group of that name, as a field of the rule's one step."""

        def field(name: str) -> str:
            if name in OF_CLUSTER and not any(name in captures(each) for each in self.matches):
                return f"error.about.{name}"
            return name if name == "entity" else f"error.{_CAPTURED}{name}"

        return with_placeholders_renamed(template or "", field)


class KnownErrors(RulePart):
    """A list of known errors, usually those of one product."""

    product: str | None = None
    """Whose errors they are."""
    known_errors: list[KnownError]


def problems(error: KnownError) -> Iterator[tuple[KeyPath, str]]:
    """A known error's mistakes that its schema does not catch. Each stops it from loading."""
    written = {"matches": error.matches, "except": error.except_, "cleared_by": error.cleared_by}
    for key, patterns in written.items():
        for number, pattern in enumerate(patterns):
            if problem := lint.pattern_problem(pattern):
                yield (key, number), problem
            elif key == "matches" and not pattern_clues(pattern):
                yield (key, number), "Each alternative of a pattern needs some plain text."
    yield from lint.misspelt_mechanism(error.rule)
    groups = {name for pattern in error.matches for name in captures(pattern)}
    for _, template in lint.templates(error.rule):
        for name in re.findall(rf"\{{error\.{_CAPTURED}([\w.]+)", template or ""):
            if name not in groups:
                yield ("matches",), f"No pattern has a group for the placeholder `{{{name}}}`."
