"""Secrets, which exist only on the wire. Everywhere else a secret's name stands in for its value."""

import html
import os
import re
from collections.abc import Mapping
from typing import Self
from urllib.parse import quote

from feedspiders.errors import ConfigError

_PREFIX = "FEEDSPIDERS_SECRET_"
_PLACEHOLDER = re.compile(rf"\$\{{({_PREFIX}\w+)\}}")
# Searching a page for anything shorter would garble it.
_SHORTEST_SOUGHT = 6


def expand(template: str, where: str) -> str:
    return _PLACEHOLDER.sub(lambda match: _value(match[1], where), template)


def by_name(template: str) -> str:
    """A bare name survives every encoding that a URL or a page goes through."""
    return _PLACEHOLDER.sub(r"\1", template)


def named_in(template: str, where: str) -> dict[str, str]:
    return {name: _value(name, where) for name in _PLACEHOLDER.findall(template)}


def _value(name: str, where: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise ConfigError(f"{where}: the environment variable {name} is not set")
    if not value.isprintable():
        raise ConfigError(f"{where}: the environment variable {name} must be one line of text")
    return value


def _in_url(value: str) -> str:
    return quote(value, safe="/%")


class Secrets:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        spellings = {
            spelling: name
            for name, value in values.items()
            if len(value) >= _SHORTEST_SOUGHT
            for spelling in (
                value,
                _in_url(value),
                quote(value, safe=""),
                html.escape(value),
                value.replace("/", r"\/"),
            )
        }
        self._longest_first = sorted(spellings.items(), key=lambda pair: -len(pair[0]))

    @classmethod
    def of_environment(cls) -> Self:
        names = (name for name in os.environ if name.startswith(_PREFIX) or name == "BROWSERLESS_IO_API_TOKEN")
        return cls({name: value for name in names if (value := os.environ[name].strip()).isprintable()})

    def are_in(self, text: str) -> bool:
        return any(value and value in text for value in self._values.values())

    def conceal(self, text: str) -> str:
        for spelling, name in self._longest_first:
            text = text.replace(spelling, name)
        return text

    def conceal_bytes(self, body: bytes) -> bytes:
        for spelling, name in self._longest_first:
            body = body.replace(spelling.encode(), name.encode())
        return body

    def reveal(self, url: str) -> str:
        # Longest first, because one name may start another. Any case, because a host's name is put in lower case.
        for name in sorted(self._values, key=len, reverse=True):
            url = _in_url(self._values[name]).join(re.split(name, url, flags=re.IGNORECASE))
        return url
