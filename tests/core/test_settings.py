import os
import re
from pathlib import Path

import pytest
import yaml

from faultchain.core.config_file import ENVIRONMENT_ONLY, commented_config
from faultchain.core.errors import InputError
from faultchain.core.settings import Settings

REFERENCE = (Path(__file__).parents[2] / "docs/reference/configuration.md").read_text("utf-8")


@pytest.fixture
def configured(home):
    def load(text, encoding="utf-8", **given):
        (home / "config.yaml").write_text(text, encoding)
        return Settings(**given)

    return load


def test_an_argument_wins_over_a_variable_and_a_variable_over_the_file(configured, monkeypatch):
    monkeypatch.setenv("FAULTCHAIN_WORKERS", "2")
    monkeypatch.setenv("FAULTCHAIN_QUEUE_LIMIT", "2")
    monkeypatch.setenv("FAULTCHAIN_UPLOAD_MIB", "")
    found = configured("workers: 3\nqueue_limit: 3\nupload_mib: 3", workers=1)
    assert (found.workers, found.queue_limit, found.upload_mib) == (1, 2, 3)


def test_only_the_data_folders_file_is_read(configured, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("llm_model: other")
    monkeypatch.chdir(tmp_path)
    assert Settings().llm_model is None
    assert configured("llm_model: own").llm_model == "own"
    assert Settings(home=tmp_path).llm_model == "other"


def test_paths_start_from_the_file(configured, home, monkeypatch):
    found = configured("rules: [a, ~/b, /c]\npolicy: p.yaml\nembedding_model: ./model")
    assert found.rules == (home / "a", Path.home() / "b", Path("/c"))
    assert (found.policy, found.embedding_model) == (home / "p.yaml", str(home / "model"))
    found = configured("rules: a\nembedding_model: maker/model")
    assert (found.rules, found.embedding_model) == ((home / "a",), "maker/model")
    monkeypatch.setenv("FAULTCHAIN_RULES", os.pathsep.join("ab"))
    assert Settings().rules == (Path("a"), Path("b"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_stay_as_they_were_written(configured, encoding):
    found = configured("api_key: 0123\nllm_model: no\nllm_url: null\nhosts: [a, b]", encoding)
    assert found.api_key.get_secret_value() == "0123"
    assert (found.llm_model, found.llm_url, found.hosts) == ("no", None, "a,b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nlm_url: hunter2", ":2: Unknown key `lm_url`. Did you mean `llm_url`?"),
        ("FAULTCHAIN_API_KEY: hunter2", ":1: Unknown key `faultchain_api_key`. Did you mean `api_"),
        ("workers: hunter2", ":1, workers: Input should be a valid integer"),
        ("alert_wait: 601", ":1, alert_wait: Input should be less than or equal to 600."),
        ("api_key: hunter2\nAPI-Key: b", ":2, api_key: It is set twice. Keep one."),
        ("api_key: !hunter2", ":1: `!` begins a YAML tag."),
        ("api_key: [hunter2]", ":1, api_key: It takes one plain value."),
        ("api_key: ${hunter2}", ":1, api_key: Variables are not expanded in this file."),
        ("api_key: *hunter2", ":1: A value that begins with `*` has no anchor."),
        ("api_key:hunter2", ":1: It holds no settings. Write `name: value` on each line."),
        ("home: /data", ":1: `home` cannot be set in this file. Set the variable FAULTCHAIN_HOME."),
        ("database_url: hunter2", ":1: `database_url` cannot be set in this file."),
    ],
)
def test_a_mistake_is_placed_and_no_value_is_repeated(configured, home, text, message):
    with pytest.raises(InputError) as caught:
        configured(text)
    assert str(caught.value).startswith(f"{home}/config.yaml{message}")
    assert "hunter2" not in str(caught.value)


def test_a_bad_variable_is_named(configured, monkeypatch):
    monkeypatch.setenv("FAULTCHAIN_WORKERS", "-1")
    with pytest.raises(InputError, match=r"^FAULTCHAIN_WORKERS: Input should be greater"):
        configured("workers: 1")


def test_a_link_to_nothing_is_not_taken_for_no_file(home):
    (home / "config.yaml").symlink_to(home / "gone")
    with pytest.raises(InputError, match=r"config\.yaml: It cannot be read: No such file"):
        Settings()


def test_the_commented_file_explains_every_setting_and_holds_its_default(configured):
    defaults, text = Settings(), commented_config(Settings)
    uncommented = re.sub(r"(?m)^#(?=\w)", "", text)
    assert configured(text) == configured(uncommented) == defaults
    explained = re.findall(r"(?m)^## \S.*\n#(\w+):", text)
    assert explained == [name for name in Settings.model_fields if name != "home"]


def test_the_reference_lists_every_setting_with_its_default():
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \|([^|]*)\|", REFERENCE))
    in_file = Settings.model_fields.keys() - ENVIRONMENT_ONLY
    assert rows.keys() == in_file | {f"FAULTCHAIN_{name.upper()}" for name in ENVIRONMENT_ONLY}
    for name in in_file:
        if default := Settings.model_fields[name].default:
            assert rows[name].strip() == f"`{default}`"


def test_the_references_example_loads(configured):
    example = re.search(r"```yaml[^\n]*\n(.*?)```", REFERENCE, re.DOTALL)[1]
    assert configured(example).llm_model == yaml.safe_load(example)["llm_model"]
