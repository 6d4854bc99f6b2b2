import re
from pathlib import Path

from feedspiders.config.schema import config_schema

REFERENCE = (Path(__file__).parents[2] / "docs" / "config.md").read_text(encoding="utf-8")


def test_every_key_is_in_the_reference():
    keys = {key for section in config_schema()["$defs"].values() for key in section["properties"]}
    code = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))
    assert keys - set(re.findall(r"\w+", code)) == set()
