import pytest

from faultchain.core.errors import InputError, RuleError
from faultchain.matchers.loader import load_library

HEAD = "id: mine\nmechanism: unclassified\nwithin: 1m\n"
RULE = HEAD + "steps:\n  a: {event: a}\n"


@pytest.fixture
def problems(tmp_path):
    def of(text):
        (tmp_path / "r.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        with pytest.raises(RuleError) as error:
            load_library([tmp_path])
        return str(error.value).replace(f"{tmp_path}/r.yaml", "").splitlines()

    return of


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("evnt: b", "Unknown key `evnt`. Did you mean `event`?"),
        ("event: b, pool: x", "Unknown key `pool`. A condition on a field goes under `where`."),
        ("event: b, blame: a", "Unknown key `blame`. It belongs elsewhere: check the indentation."),
        ("event: b, event: c", "The key `event` is given twice. Keep one."),
        ("event: b, same: {k: c}", "There is no step `c`. The steps are a, b."),
        ("event: b, same: {k: b}", "`b` does not come before this step. Put the join on the later"),
        ("event: b, on: a", "steps.b.on: Write `any`, or a place such as `{entity_of: a}`."),
        ("event: b, on: {named_by: a}", "`named_by` needs a field, as in `step.host`."),
        ("event: b, gap: 5", "steps.b.gap: `5` is not a duration. Give a unit: 500ms, 30s, 10m"),
        ("event: b, gap: {at_least: 2m}", "This can never match: the gaps add up to more than"),
        ("event: b, gap: {at_least: 2s, at_most: 1s}", "This can never match: `at_least` is more"),
        ("event: b, distinct: k", "`distinct`, `by` and a step's `within` need a `count` of 2"),
        ("event: b, count: 2, distinct: k, same: {k: a}", "This can never match: `k` is held to"),
        ("event: b, count: 2, distinct: entity", "This can never match: the step is on one entity"),
        ("event: b, same: {k: a}, differs: {k: a}", "This can never match: `k` must both be the"),
        ("event: b, says: So.", "This sentence would never be shown. Give its `role`."),
        ("event: b, role: impact, says: '{c.k}'", "There is no step `c`. The steps are a, b."),
        ("event: b, role: impact, says: '{k}'", "`{k}` has no value. Did you mean `{a.k}`?"),
        ("role: impact", "This fits every event. Add `event`, `level`, `message` or `where`."),
        ("level: loud", "`loud` is not a level. Use debug, info, warning, error or fatal."),
        ("level: {above: fatal}", "This can never match: no level is above fatal."),
        ("strength: {above: 1}", "This can never match: no strength is above 1."),
        ("where: {k: {above: high}}", "`above` takes a number, and `high` is not one."),
        ("where: {k: {above: 2, at_most: 2}}", "This can never match: no k is above 2 and is at"),
        ("where: {k: {exists: false, equals: 1}}", "This can never match: a missing value fails"),
        ("where: {k: {equals: 1, not: 1}}", "This can never match: `not` rules out every value."),
        ("where: {'a\"': 1}", 'steps.b.where.a": `a"` cannot be used here. Spell it like'),
        ("where: {k: {}}", "steps.b.where.k: This condition is empty. Give a value, or a test"),
        ("where: {k: }", "steps.b.where.k: It needs a value: text, a number, true or false."),
        ("message: {matches: '(a'}", "This is not a usable regular expression: unclosed group."),
        ("message: {matches: '(?P<level>a)'}", "The group `level` would hide the event's own"),
    ],
)
def test_a_faulty_step_is_named_with_its_line(problems, step, problem):
    (found,) = problems(f"{RULE}  b: {{{step}}}\n")
    assert found.startswith(f":6: {problem}")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (RULE + "absent: [{event: b}]", ":6: absent.0: Say when: give exactly one of between,"),
        (RULE + "absent: [{event: b, after: a}]", ":6: absent.0: Say for how long: add `for: 5m`"),
        (RULE + "absent: [{event: b, between: [a, a]}]", ":6: Name two different steps, the"),
        (RULE + "  b: {event: b, optional: true}\nblame: b", ":7: `b` is optional, so nothing"),
        (RULE.replace("within: 1m\n", "") + "  b: {event: b}", ":1: A rule of several events"),
        (RULE + "unless: other", ":6: No rule has the id `other`."),
        (RULE + "---\n" + RULE, ":7: `mine` is also defined at :1. Rename one."),
        (RULE + "says: {entity}", ":6: says: It must be text. Quote it if it begins with `{`"),
        (RULE + "says: a: b", ":6: This is not YAML: mapping values are not allowed in this"),
        (RULE + "says: !!python/name:os.system x", ":6: `!` begins a YAML tag"),
        (HEAD, ":1: steps: It is required."),
        ("cases: []", ":1: This is not a rule. Test cases go in a file whose name ends in"),
        ("disable: pool-conection-leak", ":1: No rule has the id `pool-conection-leak`. Did you"),
        ("title: é".encode("latin-1"), ", line 1: This is not UTF-8 text. Save the file as UTF-8."),
        (
            RULE.replace("unclassified", "conection_leak"),
            ":2: `conection_leak` is not a known mechanism. Did you mean `connection_leak`?",
        ),
    ],
)
def test_a_faulty_file_is_named_with_its_line(problems, text, problem):
    (found,) = problems(text)
    assert found.startswith(problem)


def test_every_problem_is_reported_at_once(problems):
    text = RULE + "  b: {evnt: b}\n  c: {event: c, same: {k: d}}\n---\nid: other\n"
    assert sorted(found.split(":")[1] for found in problems(text)) == ["6", "7", "9", "9"]


def test_a_file_that_expands_without_end_is_refused(problems):
    levels = [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12)]
    (found,) = problems("\n".join(["a0: &a0 x", *levels]))
    assert found.endswith("The file holds too many values, or nests too deeply.")


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(RuleError, match="nope: Rules cannot be read from here: No such file"):
        load_library([tmp_path / "nope"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_load_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "R.YML").write_bytes(RULE.replace("\n", "\r\n").encode(encoding))
    assert load_library([tmp_path]).rule("mine").steps["a"].event == ("a",)


def test_anchors_share_parts_of_a_rule(tmp_path):
    (tmp_path / "r.yaml").write_text(HEAD + "steps: {a: &a {event: a}, b: {<<: *a, count: 2}}")
    assert load_library([tmp_path]).rule("mine").steps["b"].event == ("a",)


def test_a_rule_can_bring_a_mechanism(tmp_path):
    text = RULE.replace("unclassified", "gpu_quota_exceeded\nmechanism_title: GPU quota exceeded")
    (tmp_path / "r.yaml").write_text(text)
    library = load_library([tmp_path])
    assert library.mechanism_title("gpu_quota_exceeded") == "GPU quota exceeded"
    assert library.mechanism_title("cpu_saturation") == "CPU saturation"


def test_a_folder_overrides_or_disables_a_built_in_rule(tmp_path):
    (tmp_path / "r.yaml").write_text(RULE.replace("mine", "pool-connection-leak"))
    assert list(load_library([tmp_path]).rule("pool-connection-leak").steps) == ["a"]
    (tmp_path / "r.yaml").write_text("disable: [pool-connection-leak]")
    with pytest.raises(InputError, match="This rule is disabled"):
        load_library([tmp_path]).rule("pool-connection-leak")


def test_the_library_is_read_again_only_when_a_rule_file_changes(tmp_path):
    (tmp_path / "r.yaml").write_text(RULE)
    first = load_library([tmp_path])
    (tmp_path / "r.test.yaml").write_text("not even: [yaml")
    assert load_library([tmp_path]) is first
    (tmp_path / "r.yaml").write_text(RULE + "weight: 0.5")
    assert load_library([tmp_path]).digest != first.digest


def test_a_folder_named_twice_or_linked_into_itself_loads(tmp_path):
    (tmp_path / "r.yaml").write_text(RULE)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert load_library([tmp_path, tmp_path / "r.yaml"]).rule("mine")


@pytest.mark.parametrize("value", ["*hunter2", "!hunter2 x"])
def test_a_value_that_is_not_yaml_is_not_quoted_back(tmp_path, value):
    (tmp_path / "rule.yaml").write_text(f"password: {value}")
    with pytest.raises(RuleError) as caught:
        load_library([tmp_path])
    assert "hunter2" not in str(caught.value)
