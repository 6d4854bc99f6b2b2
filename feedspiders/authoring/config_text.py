"""A config as YAML that a person would be content to have written."""

from collections.abc import Mapping
from typing import Any

import yaml

from feedspiders.config.ruby_format import is_template
from feedspiders.errors import printable

UNFOLDED_WIDTH = 1 << 20


def config_yaml(config: Mapping[str, Any], comment: str = "") -> str:
    """Keys stay in their order. `config` holds plain dicts, lists and scalars."""
    heading = "".join(f"# {printable(line)}\n" for line in comment.splitlines())
    return heading + yaml.safe_dump(dict(config), sort_keys=False, allow_unicode=True, width=UNFOLDED_WIDTH)


def literal(text: str) -> str:
    """Text for a key under `channel`, where `%{name}` and `%<name>s` would be taken for parameters."""
    return text.replace("%", "%%") if is_template(text) else text
