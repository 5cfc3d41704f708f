"""Every error that Faultchain raises on purpose.

FaultchainError
├── InputError      a file or an argument is wrong: says where, what, and how to fix it
├── RuleError       rules could not load: holds every problem at once
├── NotFoundError   nothing is stored under an id
└── StoreError      the data folder cannot be used, or a record in it is damaged
"""

from collections.abc import Sequence


class FaultchainError(Exception):
    """An error whose message is meant for the user."""


class InputError(FaultchainError):
    def __init__(self, place: str, problem: str, fix: str = "") -> None:
        """`place` is a file, with its line or column where one is known."""
        super().__init__(f"{place}: {problem} {fix}".rstrip())
        self.place = place
        self.problem = problem
        self.fix = fix


class RuleError(FaultchainError):
    def __init__(self, problems: Sequence[InputError]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)


class NotFoundError(FaultchainError):
    pass


class StoreError(FaultchainError):
    pass


class Remark(str):
    """A gap that lost no data. Any other gap of a bundle keeps it from being called healthy."""
