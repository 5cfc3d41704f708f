"""Reads rule folders into one library, with every problem reported at once."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from faultchain.core.documents import Document, KeyPath, keyword
from faultchain.core.errors import InputError, RuleError
from faultchain.core.mechanisms import mechanism_title
from faultchain.core.text import did_you_mean
from faultchain.core.yaml_files import read_bytes, read_documents
from faultchain.matchers.catalogue import built_in_clues, catalogue_files
from faultchain.matchers.cre.model import Cre
from faultchain.matchers.cre.reader import CreProblem, is_cre_document, looks_like_cre, read_cres
from faultchain.matchers.known_errors.model import KnownError, KnownErrors, problems
from faultchain.matchers.known_errors.recognition import Catalogue
from faultchain.matchers.language import validation as lint
from faultchain.matchers.language.conditions import RulePart, Texts
from faultchain.matchers.language.partial_documents import salvage
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.language.vocabulary import Vocabulary
from faultchain.matchers.runtime.lexicon import Lexicon

BUILT_IN = Path(__file__).parent / "library"
RULE_FILES = (".yaml", ".yml")
TEST_FILES = (".test.yaml", ".test.yml")
# A document with none of these is not one of ours.
_OWN_KEYS = frozenset({"id", "steps", "cases", "disable", "known_errors", "vocabulary"})


class Disable(RulePart):
    """Switches off rules, known errors or CREs."""

    disable: Texts
    """The ids of rules, known errors or CREs to switch off."""


@dataclass(frozen=True)
class Library:
    """All that was loaded from rule folders: rules, vocabularies, known errors and CREs."""

    rules: tuple[Rule, ...]
    """By id."""
    vocabularies: tuple[Vocabulary, ...] = ()
    digest: str = ""
    """The SHA-256 of the files' contents, wherever they are kept."""
    sources: Mapping[str, Document] = field(default_factory=dict)
    """Where each rule was written, also one that is disabled."""
    vocabulary_sources: Mapping[str, Document] = field(default_factory=dict)
    catalogue: Catalogue = field(default_factory=Catalogue)
    error_sources: Mapping[str, tuple[Document, KeyPath]] = field(default_factory=dict)
    """Where each of the user's known errors was written."""
    cres: tuple[Cre, ...] = ()
    """By id. Several may have the same one."""
    unhonoured: tuple[CreProblem, ...] = ()

    @cached_property
    def lexicon(self) -> Lexicon:
        """The wordings and clues that its vocabularies and rules look for in records."""
        return Lexicon(self.vocabularies, self.rules, has_cres=bool(self.cres))

    def rule(self, rule_id: str) -> Rule:
        """The rule, or known error's rule, with this id. Raises `InputError` if none can run."""
        for rule in self.rules:
            if rule.id == rule_id:
                return rule
        if rule_id in self.catalogue:
            return self.catalogue[rule_id].rule
        if rule_id in self.sources or rule_id in self.catalogue.disabled:
            raise InputError(rule_id, "This rule is disabled.")
        for each in self.unhonoured:
            if each.is_left_out and each.cre == rule_id.lower():
                raise each.problem
        ids = {*self.sources, *(cre.id for cre in self.cres)}
        advice = did_you_mean(rule_id, ids) or " `faultchain rules list` lists them."
        raise InputError(rule_id, f"No rule has this id.{advice}")

    def only(self, *rules: Rule) -> "Library":
        """A copy with what these rules need: themselves, and the rules that may silence them."""
        silencing = {id for rule in rules for id in rule.unless} - {rule.id for rule in rules}
        return self._with_same_lexicon((*rules, *(e for e in self.rules if e.id in silencing)))

    def with_known_errors(self, ids: Collection[str]) -> "Library":
        """Adds the rules of these known errors. They pick no text, so the lexicon is the same."""
        return self._with_same_lexicon((*self.rules, *(self.catalogue[id].rule for id in ids)))

    def _with_same_lexicon(self, rules: Iterable[Rule]) -> "Library":
        other = replace(self, rules=tuple(sorted(rules, key=lambda rule: rule.id)))
        vars(other)["lexicon"] = self.lexicon
        return other

    def mechanism_title(self, mechanism: str) -> str:
        """A mechanism's title: the one that a rule declares, or else the default one."""
        titles = (rule.mechanism_title for rule in self.rules if rule.mechanism == mechanism)
        return next(filter(None, titles), mechanism_title(mechanism))


class _Stamp(NamedTuple):
    path: str
    identity: object
    """The same for one file, by whichever path it is reached."""
    version: tuple[int, ...] = ()


def load_library(folders: Sequence[Path] = ()) -> Library:
    """Loads the built-in rules, then each folder's or file's. A later id replaces an earlier one.
    One `RuleError` reports every problem.
    """
    layers = []
    for folder in (BUILT_IN, *folders):
        paths = [path for path in yaml_files(folder) if not path.lower().endswith(TEST_FILES)]
        layers.append(tuple(map(_stamp, paths)))
    return _load(tuple(layers))


def yaml_files(place: Path) -> list[str]:
    """The file itself, or the YAML files below a folder. They are text, since a `Path` for each
    would slow each load.
    """
    try:
        return [str(place)] if place.is_file() else sorted(_walk(str(place), ()))
    except OSError as error:
        problem = f"Rules cannot be read from here: {error.strerror}."
        raise RuleError([InputError(str(error.filename), problem, "Check the path.")]) from None


def _walk(folder: str, links: tuple[str, ...]) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            # Editors' lock files are hidden, and so is the second copy in a mounted ConfigMap.
            if entry.name.startswith("."):
                continue
            if not entry.is_dir():
                if entry.name.lower().endswith(RULE_FILES):
                    yield entry.path
            elif not entry.is_symlink():
                yield from _walk(entry.path, links)
            elif (target := os.path.realpath(entry.path)) not in links:
                yield from _walk(entry.path, (*links, target))


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return _Stamp(path, path)  # Reading it will say what is wrong.
    identity = (status.st_dev, status.st_ino) if status.st_ino else path
    return _Stamp(path, identity, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=8)
def _load(layers: tuple[tuple[_Stamp, ...], ...]) -> Library:
    builder = _LibraryBuilder()
    for layer in layers:
        builder.add_layer(layer)
    return builder.library()


class _LibraryBuilder:
    """A library while it is being read."""

    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        self.vocabularies: dict[str, Vocabulary] = {}
        self.sources: dict[str, Document] = {}
        self.vocabulary_sources: dict[str, Document] = {}
        self.errors: dict[str, KnownError] = {}
        self.error_sources: dict[str, tuple[Document, KeyPath]] = {}
        self.cres: dict[str, list[Cre]] = {}
        self.unhonoured: list[CreProblem] = []
        self.disabled: set[str] = set()
        self.problems: list[InputError] = []
        self.digest = hashlib.sha256(b"".join(map(read_bytes, catalogue_files())))
        self.seen: set[object] = set()
        self.in_layer: dict[tuple[str, str], Document] = {}

    def add_layer(self, stamps: tuple[_Stamp, ...]) -> None:
        # The first layer is the built-in library.
        built_in, self.in_layer = not self.seen, {}
        of_cres: list[list[Document]] = []
        foreign: list[Document] = []
        for stamp in stamps:
            # A folder may be named twice, or lie within another.
            if stamp.identity in self.seen:
                continue
            self.seen.add(stamp.identity)
            path = Path(stamp.path)
            of_cres.append([])
            for document in self.read(path):
                if is_cre_document(document):
                    of_cres[-1].append(document)
                elif _OWN_KEYS.isdisjoint(_keys_of(document)):
                    foreign.append(document)
                else:
                    self.add(document, built_in)
        folders = self.add_cres(of_cres)
        for document in foreign:
            # The files that reproduce a problem lie beside its CRE.
            if folders.isdisjoint(document.path.parents):
                self.add(document, built_in)
            else:
                problem = document.problem(
                    (), "A document beside a CRE is no rule, and was not read."
                )
                self.unhonoured.append(CreProblem(document.path, problem))
        for (kind, rule_id), document in self.in_layer.items():
            if kind == "disable" and not self.remove_cre(rule_id.lower()):
                self.rules.pop(rule_id, None)
                self.disabled.add(rule_id)
                if not self.is_known_error(rule_id):
                    self.require(rule_id, document, "disable")

    def read(self, path: Path) -> list[Document]:
        content = b""
        try:
            content = read_bytes(path)
            self.digest.update(hashlib.sha256(content).digest())
            return read_documents(path, content)
        except InputError as problem:
            if looks_like_cre(content):
                said = InputError(problem.place, f"A file of CREs was not read. {problem.problem}")
                self.unhonoured.append(CreProblem(path, said, is_left_out=True))
            else:
                self.problems.append(problem)
            return []

    def add_cres(self, files: Sequence[Sequence[Document]]) -> set[Path]:
        """Returns the folders that hold them."""
        read = [each for documents in files for each in read_cres(documents)]
        cres = [each for each in read if isinstance(each, Cre)]
        for id in {cre.id for cre in cres}:
            self.remove_cre(id)
        for cre in cres:
            self.cres.setdefault(cre.id, []).append(cre)
        self.unhonoured += [each for each in read if isinstance(each, CreProblem)]
        return {each.path.parent for each in read}

    def remove_cre(self, id: str) -> bool:
        """Whether there is one, even if it could not be run."""
        kept = [each for each in self.unhonoured if each.cre != id]
        was_named, self.unhonoured = len(kept) < len(self.unhonoured), kept
        if id in self.cres:
            self.cres[id] = []
        return was_named or id in self.cres

    def add(self, document: Document, built_in: bool) -> None:
        keys = _keys_of(document)
        try:
            if "cases" in keys:
                fix = "Test cases go in a file whose name ends in `.test.yaml`."
                self.problems.append(document.problem((), "This is not a rule.", fix))
            elif "disable" in keys:
                for rule_id in document.parse(Disable).disable:
                    self.in_layer["disable", rule_id] = document
            elif "known_errors" in keys:
                self.add_known_errors(document)
            elif "vocabulary" in keys:
                vocabulary = document.parse(Vocabulary)
                self.claim("vocabulary", vocabulary.vocabulary, document)
                self.vocabularies[vocabulary.vocabulary] = vocabulary
                self.vocabulary_sources[vocabulary.vocabulary] = document
                self.check(vocabulary, document, built_in)
            else:
                self.sources[str(keys.get("id"))] = document
                rule = document.parse(Rule)
                self.claim("id", rule.id, document)
                self.rules[rule.id] = rule
                self.check(rule, document, built_in)
        except RuleError as error:
            self.problems.extend(error.problems)
            rest, removed = salvage(document)
            if rest:
                self.check(rest, document, built_in, removed)

    def add_known_errors(self, document: Document) -> None:
        in_document: set[str] = set()
        for number, error in enumerate(document.parse(KnownErrors).known_errors):
            spot: KeyPath = ("known_errors", number)
            found = list(problems(error))
            if error.id in self.sources or error.id in in_document:
                found.append((("id",), f"`{error.id}` is already the id of another rule or error."))
            self.claim("id", error.id, document)
            self.problems.extend(document.problem((*spot, *key), text) for key, text in found)
            self.errors[error.id], self.error_sources[error.id] = error, (document, spot)
            self.disabled.discard(error.id)
            in_document.add(error.id)

    def is_known_error(self, id: str) -> bool:
        return id in self.errors or id in built_in_clues()

    def check(
        self,
        item: Rule | Vocabulary,
        document: Document,
        built_in: bool,
        removed: Sequence[KeyPath] = (),
    ) -> None:
        # Checking every built-in rule would slow each start, so `rules lint` does that.
        if built_in:
            return
        for spot, problem in (*lint.findings(item), *lint.bad_patterns(item)):
            # What a removed key leaves lacking is no second problem.
            if not any(gone[: len(spot)] == spot for gone in removed):
                self.problems.append(document.problem(spot, problem))

    def claim(self, key: str, name: str, document: Document) -> None:
        earlier = self.in_layer.setdefault((key, name), document)
        if earlier is not document:
            problem = f"`{name}` is also defined at {earlier.path}:{earlier.line()}."
            self.problems.append(document.problem((key,), problem, "Rename one."))

    def require(self, rule_id: str, document: Document, key: str) -> None:
        if rule_id not in self.sources:
            problem = f"No rule has the id `{rule_id}`.{did_you_mean(rule_id, self.sources)}"
            self.problems.append(document.problem((key,), problem))

    def library(self) -> Library:
        for rule in self.rules.values():
            for rule_id in rule.unless:
                self.require(rule_id, self.sources[rule.id], "unless")
        if self.problems:
            raise RuleError(self.problems)
        rules = tuple(rule for _, rule in sorted(self.rules.items()))
        # The user's wordings are tried first.
        vocabularies = tuple(reversed(self.vocabularies.values()))
        return Library(
            rules,
            vocabularies,
            self.digest.hexdigest(),
            self.sources,
            self.vocabulary_sources,
            # A rule takes the place of a known error that has its id.
            Catalogue(self.errors, frozenset(self.disabled | self.rules.keys())),
            self.error_sources,
            # Likewise of a CRE.
            tuple(e for id in sorted(self.cres.keys() - self.rules.keys()) for e in self.cres[id]),
            tuple(self.unhonoured),
        )


def _keys_of(document: Document) -> dict[str, object]:
    data = document.data if isinstance(document.data, dict) else {}
    return {keyword(key): value for key, value in data.items()}
