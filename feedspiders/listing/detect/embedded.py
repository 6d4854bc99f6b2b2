"""The JSON in a page: its linked data, and the state that frameworks leave for their scripts."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from feedspiders.markup.tree import Element

_ASSIGNMENT = re.compile(r"""(?<![=!<>])=\s{0,20}(?:(?=\{\s{0,80}"|\[\s{0,80}\{)|JSON\.parse\((?="))""")
_MAX_ASSIGNMENTS = 20  # to a script; each one that is not JSON costs a pass over it
_DECODER = json.JSONDecoder(strict=False)


def linked_data(root: Element) -> list[Any]:
    scripts = (script for script in root.iter("script") if "ld+json" in script.get("type", ""))
    return [_decode((script.text or "").lstrip()) for script in scripts]


def script_state(root: Element) -> Iterator[Any]:
    for script in root.iter("script"):
        kind, text = script.get("type", ""), script.text or ""
        if script.get("id") == "__NUXT_DATA__":
            yield _unflatten(_decode(text.lstrip()))
        elif "json" not in kind:
            yield from (_decode(text, match.end()) for match in islice(_ASSIGNMENT.finditer(text), _MAX_ASSIGNMENTS))
        elif "ld+json" not in kind:
            yield _decode(text.lstrip())
    yield from map(_decode, root.xpath("//div/@data-page"))


def _decode(text: str, start: int = 0) -> Any:
    """The JSON value that starts there, or None. A string is taken to hold more JSON, as `JSON.parse` is given."""
    with suppress(ValueError, RecursionError):
        value = _DECODER.raw_decode(text, start)[0]
        return _DECODER.decode(value) if isinstance(value, str) else value
    return None


def _unflatten(values: Any) -> list[dict[str, Any]]:
    """Nuxt writes every value once, in one array, and an object's members as positions in that array."""
    if not isinstance(values, list):
        return []
    texts = {position: value for position, value in enumerate(values) if isinstance(value, str)}
    objects = (value for value in values if isinstance(value, dict))
    return [{name: texts.get(at) for name, at in members.items() if isinstance(at, int)} for members in objects]
