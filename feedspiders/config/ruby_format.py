"""Ruby's named format strings, `%{name}` and `%<name>05d`, which templates and parameters use."""

import re
from collections.abc import Callable

MAX_WIDTH = 1000

_SPEC = r"[-+ 0#]{0,5}(?:[1-9][0-9]{0,9})?(?:\.[0-9]{0,9})?"
_TOKEN = re.compile(
    rf"%%|%(?P<before>{_SPEC})(?:\{{(?P<braced>[\w-]+)\}}|<(?P<angled>[\w-]+)>(?P<after>{_SPEC})(?P<type>.?))"
)
_NAMED = re.compile(rf"%{_SPEC}(?:\{{[\w-]+\}}|<[\w-]+>)")
_WHOLE_NUMBER_TYPES = frozenset("diuxXo")
_REAL_NUMBER_TYPES = frozenset("feEgG")


def placeholder_names(template: str) -> list[str]:
    """Raises ValueError for a placeholder that could never be filled."""
    placeholders = [token for token in _TOKEN.finditer(template) if token[0] != "%%"]
    for placeholder in placeholders:
        _check(placeholder)
    return [token["braced"] or token["angled"] for token in placeholders]


def fill(template: str, value_of: Callable[[str], str]) -> str:
    """For a template that `placeholder_names` has accepted. A `%` that starts no placeholder stays.

    Raises ValueError where a number is wanted and the value is none.
    """
    if not is_template(template):
        return template
    return _TOKEN.sub(lambda token: "%" if token[0] == "%%" else _format(token, value_of), template)


def is_template(text: str) -> bool:
    """As in html2rss, `%%` is a percent sign only in text that has a placeholder, be it an escaped one."""
    return _NAMED.search(text) is not None


def _check(token: re.Match[str]) -> None:
    if token["angled"] and token["type"] not in {"s", *_WHOLE_NUMBER_TYPES, *_REAL_NUMBER_TYPES}:
        raise ValueError(f"%<{token['angled']}> needs a type after it; write %<{token['angled']}>s")
    spec = token["before"] + (token["after"] or "")
    if spec and not re.fullmatch(_SPEC, spec):
        raise ValueError(f"{token[0]} must have its flags, width and precision in that order")
    if spec and any(int(number) > MAX_WIDTH for number in re.findall(r"[0-9]+", spec)):
        raise ValueError(f"{token[0]} is wider than {MAX_WIDTH} characters")


def _format(token: re.Match[str], value_of: Callable[[str], str]) -> str:
    value, kind = value_of(token["braced"] or token["angled"]), token["type"] or "s"
    spec = f"%{token['before']}{token['after'] or ''}{kind}"
    try:
        return spec % (value if kind == "s" else int(value) if kind in _WHOLE_NUMBER_TYPES else float(value))
    except ValueError:
        raise ValueError(f"{token[0]} needs a number") from None
