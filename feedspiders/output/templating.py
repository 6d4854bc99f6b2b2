"""Jinja templates that are bundled in a package, where everything is escaped unless it is marked as safe."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined


def bundled_text(package: str, name: str) -> str:
    return (files(package) / "templates" / name).read_text(encoding="utf-8")


def policy_allowing(style: str, script: str) -> str:
    """The Content-Security-Policy of a page that has this one style and this one script written into it."""
    style, script = (f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'" for text in (style, script))
    nothing_else = "default-src 'none'; base-uri 'none'; form-action 'none'"
    return f"{nothing_else}; style-src {style}; script-src {script}; img-src data:"


@cache
def templates(package: str) -> Environment:
    return Environment(
        loader=FunctionLoader(lambda name: bundled_text(package, name)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
