import re
from pathlib import Path

import pytest

from feedspiders.config.load import read_config_file
from feedspiders.config.schema import config_schema

REFERENCE = (Path(__file__).parents[2] / "docs" / "config.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL), ids=lambda _: "example")
def test_example_is_a_valid_config(example, tmp_path):
    (tmp_path / "example.yml").write_text(example)
    file = read_config_file(tmp_path / "example.yml")
    assert {file.feed(name).warnings for name in file.feed_names or [None]} == {()}


def test_every_key_is_in_the_reference():
    keys = {key for section in config_schema()["$defs"].values() for key in section["properties"]}
    code = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))
    assert keys - set(re.findall(r"\w+", code)) == set()
