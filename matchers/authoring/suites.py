"""Finds the rules and the test cases under the paths that an author names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from faultchain.core.documents import Document
from faultchain.core.errors import InputError, RuleError
from faultchain.core.text import did_you_mean
from faultchain.core.yaml_files import read_bytes, read_documents
from faultchain.matchers.authoring.cases import Case, Cases
from faultchain.matchers.catalogue import CATALOGUE
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.language.validation import bad_patterns, findings
from faultchain.matchers.language.vocabulary import Vocabulary
from faultchain.matchers.loader import (
    BUILT_IN,
    RULE_FILES,
    TEST_FILES,
    Library,
    load_library,
    yaml_files,
)

NO_RULE_FILES = "There are no rule files here.", "Their names end in .yaml or .yml."


@dataclass(frozen=True, slots=True)
class Suite:
    """One rule with a document of its test cases, and the library that they run in."""

    rule: Rule
    library: Library
    cases: list[Case]
    document: Document

    def files_of(self, case: Case) -> list[Path]:
        """The paths of a case's data files, which it names relative to its test file."""
        return [self.document.path.parent / name for name in case.files]


@dataclass(frozen=True, slots=True)
class Workspace:
    """The files that a command is about, and the rule folders that they are read with."""

    files: tuple[Path, ...]
    layers: tuple[Path, ...]
    was_sent: bool = False
    """It came from another machine, so its tests may read no file of this one."""

    @classmethod
    def of(cls, paths: Sequence[Path], folders: Sequence[Path] = ()) -> "Workspace":
        """The workspace of these paths or, with none, of the built-in library and the folders. A
        rule file brings the test file beside it, and the reverse.
        """
        for path in (*paths, *folders):
            if not path.exists():
                raise InputError(str(path), "There is no such file or folder.", "Check the path.")
        named = paths or (BUILT_IN, CATALOGUE, *folders)
        places = [place for path in named for place in _with_partner(path)]
        files = {Path(file).resolve(): Path(file) for each in places for file in yaml_files(each)}
        if not files:
            raise InputError(", ".join(map(str, paths)), *NO_RULE_FILES)
        layers = (*folders, *places) if paths else (CATALOGUE, *folders)
        return cls(tuple(files.values()), layers)

    @property
    def resolved_files(self) -> set[Path]:
        """The files with their links followed, to tell which of the library's rules are its own."""
        return {file.resolve() for file in self.files}

    def library(self) -> Library:
        """The library with the workspace's folders loaded."""
        return load_library(self.layers)

    def read_cases(self, problems: list[InputError]) -> list[tuple[Document, Cases]]:
        """Parses each test document, and adds what is wrong with any to `problems`."""
        found = []
        for file in filter(_is_test, self.files):
            try:
                documents = read_documents(file, read_bytes(file))
            except InputError as problem:
                problems.append(problem)
                continue
            for document in documents:
                try:
                    found.append((document, document.parse(Cases)))
                    problems.extend(self._unusable_files(*found[-1]))
                except RuleError as error:
                    problems.extend(error.problems)
        return found

    def _unusable_files(self, document: Document, cases: Cases) -> Iterator[InputError]:
        for number, case in enumerate(cases.cases):
            spot = ("cases", number, "files")
            for name in case.files:
                if self.was_sent:
                    fix = "Put the lines in `logs`."
                    yield document.problem(spot, "A test that is sent cannot name files.", fix)
                elif not (document.path.parent / name).exists():
                    fix = "Give its path from this file's folder."
                    yield document.problem(spot, f"There is no file `{name}`.", fix)

    def suites(self) -> list[Suite]:
        """Each test document with its rule. One `RuleError` reports every problem of both."""
        problems: list[InputError] = []
        written = self.read_cases(problems)
        try:
            problems.extend(_built_in_problems(whole := self.library()))
        except RuleError as error:
            raise RuleError([*error.problems, *problems]) from None
        suites: list[Suite] = []
        # The built-in tests must hold whatever the user's folders replace.
        built_in = load_library(())
        for document, cases in written:
            library = built_in if is_built_in(document.path) else whole
            try:
                rule_id = _rule_id(document, cases, library)
            except InputError as problem:
                problems.append(problem)
                continue
            # A disabled rule is in no diagnosis, so its tests are not run.
            rules = (rule for rule in library.rules if rule.id == rule_id)
            suites.extend(Suite(rule, library, cases.cases, document) for rule in rules)
        if problems:
            raise RuleError(problems)
        return suites


def require_rule_files(place: Path) -> None:
    """Raises `InputError` if a folder that a command names holds no rule file. It is not for one in
    the settings, which may still be waiting for its first.
    """
    if all(_is_test(Path(file)) for file in yaml_files(place)):
        raise InputError(str(place), *NO_RULE_FILES)


def _built_in_problems(library: Library) -> Iterator[InputError]:
    """Validates every rule and vocabulary, since the loader checks only the user's."""
    written: list[tuple[Rule | Vocabulary, Document]] = [
        *((rule, library.sources[rule.id]) for rule in library.rules),
        *((each, library.vocabulary_sources[each.vocabulary]) for each in library.vocabularies),
    ]
    for item, document in written:
        yield from starmap(document.problem, (*findings(item), *bad_patterns(item)))


def is_built_in(file: Path) -> bool:
    """Whether a file lies in the built-in rule library."""
    return file.resolve().is_relative_to(BUILT_IN.resolve())


def _is_test(file: Path) -> bool:
    return file.name.lower().endswith(TEST_FILES)


def _partners(file: Path) -> list[Path]:
    stem = Path(file.stem).stem if _is_test(file) else file.stem
    endings = RULE_FILES if _is_test(file) else TEST_FILES
    return [file.with_name(stem + ending) for ending in endings]


def _with_partner(path: Path) -> Iterator[Path]:
    yield path
    if path.is_file():
        yield from filter(Path.exists, _partners(path))


def _rule_id(document: Document, cases: Cases, library: Library) -> str:
    if cases.rule is None:
        beside = {partner.resolve() for partner in _partners(document.path)}
        names = {partner.name for partner in beside}
        ids = [
            rule_id
            for rule_id, source in library.sources.items()
            if source.path.name in names and source.path.resolve() in beside
        ]
        if len(ids) != 1:
            raise document.problem((), "Say which rule these cases test: add `rule: its-id`.")
        return ids[0]
    if cases.rule not in library.sources:
        advice = did_you_mean(cases.rule, library.sources)
        raise document.problem(("rule",), f"No rule has the id `{cases.rule}`.{advice}")
    return cases.rule
