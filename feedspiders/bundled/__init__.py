"""The checkout's configs/ and site_config/, linked here so that a wheel and a Scrapyd egg ship them."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal


def folder(name: Literal["configs", "site_config"]) -> Traversable:
    return files(__name__) / name
