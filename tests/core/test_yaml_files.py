import re
from typing import Literal

import pytest
from pydantic import BaseModel

from faultchain.core.errors import InputError
from faultchain.core.yaml_files import read_yaml


class Limit(BaseModel, extra="forbid"):
    up_to: Literal["low", "very_high"] = "low"
    count: int = 0


class Example(BaseModel, extra="forbid"):
    name: str = ""
    limits: dict[str, Limit] = {}


CLEAN = "name: 1.10\nlimits:\n  Cart:\n    up_to: very_high\n    count: 3\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(content):
        path = tmp_path / "a.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_yaml(path, Example, "See the manual.")

    return write_and_read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.title(),
        "NAME: !!str 1.10\nLIMITS: {Cart: {upTo: Very High, Count: 3}}",
        "name: 1.10\nlimits: {Cart: {<<: [{count: 3}, {count: 4, up_to: very_high}]}}",
    ],
)
def test_files_as_people_save_them(read, content):
    assert read(content) == Example(name="1.10", limits={"Cart": Limit(up_to="very_high", count=3)})


@pytest.mark.parametrize("content", ["", "# name: a\n", "---\n# name: a\n"])
def test_a_file_of_comments_is_empty(read, content):
    assert read(content) == Example()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name: a\nname: b", "a.yaml:2: The key `name` is given twice. Keep one."),
        ("name: a\nName: b", "a.yaml:2: Unknown key `Name`. Did you mean `name`? See the manual."),
        (
            "Limits:\n  a:\n    Count: x",
            "a.yaml:3: limits.a.count: Input should be a valid integer",
        ),
        ("name: a\n---\nname: b", "a.yaml:3: A second document begins."),
        ("limits:\n\ta: {}", "a.yaml:2: This is not YAML: the line is indented with a tab."),
        ("```yaml\nname: a\n```", "a.yaml:1: This is not YAML: the line is a Markdown fence."),
        ("name: \x1b[0m", "a.yaml: This is not YAML: it holds control characters."),
        (b"\nname: caf\xe9\n", "a.yaml, line 2: This is not UTF-8 text. Save the file as UTF-8."),
    ],
)
def test_a_slip_is_named_with_its_line(read, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(content)
