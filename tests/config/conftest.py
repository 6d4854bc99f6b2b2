from pathlib import Path
from textwrap import dedent

import pytest

from feedspiders.config.load import load_config
from feedspiders.errors import ConfigError


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads YAML, given as text or as bytes, from a file named `feed.yml`."""
    monkeypatch.chdir(tmp_path)

    def load(source, name=None, **params):
        Path("feed.yml").write_bytes(source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode())
        return load_config(Path("feed.yml"), name, params)

    return load


@pytest.fixture
def refusal(load):
    def refusal(*args, **params):
        with pytest.raises(ConfigError) as raised:
            load(*args, **params)
        return str(raised.value)

    return refusal
