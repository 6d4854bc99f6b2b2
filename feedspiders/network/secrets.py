"""Secrets, which exist only on the wire. Everywhere else a secret's name stands in for its value."""

import json
import os
import re
from collections.abc import Mapping
from html.entities import codepoint2name
from typing import Self
from urllib.parse import quote, unquote

from feedspiders.config.values import SECRET_PLACEHOLDER, SECRET_PREFIX
from feedspiders.errors import ConfigError

# Searching a page for anything shorter would garble it.
_SHORTEST_SOUGHT = 6


def expand(template: str, where: str) -> str:
    return SECRET_PLACEHOLDER.sub(lambda match: _value(match[1], where), template)


def by_name(template: str) -> str:
    """A bare name survives every encoding that a URL or a page goes through."""
    return SECRET_PLACEHOLDER.sub(r"\1", template)


def named_in(template: str, where: str) -> dict[str, str]:
    return {name: _value(name, where) for name in SECRET_PLACEHOLDER.findall(template)}


def _value(name: str, where: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise ConfigError(f"{where}: the environment variable {name} is not set")
    if not value.isprintable():
        raise ConfigError(f"{where}: the environment variable {name} must be one line of text")
    return value


def _in_url(value: str) -> str:
    return quote(value, safe="/%")


def _spellings(character: str) -> str:
    """A pattern for a character as it is, or escaped for a URL, HTML or JSON. Every site escapes a different set."""
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    escapes = (
        "".join(f"%(?:25)?{byte:02x}" for byte in character.encode()),
        f"&(?:#0*{code}|#x0*{code:x}|{codepoint2name.get(code, 'apos')});",
        rf"\\u{code:04x}",
        re.escape(json.dumps(character)[1:-1].replace("/", r"\/").replace(" ", "+")),
    )
    return f"(?:(?i:{'|'.join(escapes)})|{re.escape(character)})"


class Secrets:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        sought = {form: name for name, value in values.items() for form in (value, unquote(value))}
        self._longest_first = [
            ("".join(map(_spellings, form)), sought[form])
            for form in sorted(sought, key=len, reverse=True)
            if len(form) >= _SHORTEST_SOUGHT
        ]

    @classmethod
    def of_environment(cls) -> Self:
        names = (name for name in os.environ if name.startswith(SECRET_PREFIX) or name == "BROWSERLESS_IO_API_TOKEN")
        return cls({name: value for name in names if (value := os.environ[name].strip()).isprintable()})

    def are_in(self, text: str) -> bool:
        return any(value and value in text for value in self._values.values())

    def conceal(self, text: str) -> str:
        for pattern, name in self._longest_first:
            text = re.sub(pattern, name, text)
        return text

    def conceal_url(self, url: str) -> str:
        """As a whole segment or query value, even a short secret can be told."""
        for name, value in self._values.items():
            url = re.sub(rf"(?<=[^/][/=]){''.join(map(_spellings, value))}(?![^/?&#])", name, url) if value else url
        return self.conceal(url)

    def conceal_bytes(self, body: bytes) -> bytes:
        for pattern, name in self._longest_first:
            body = re.sub(pattern.encode(), name.encode(), body)
        return body

    def reveal(self, url: str) -> str:
        # Longest first, because one name may start another. Any case, because a host's name is put in lower case.
        for name in sorted(self._values, key=len, reverse=True):
            url = _in_url(self._values[name]).join(re.split(name, url, flags=re.IGNORECASE))
        return url
