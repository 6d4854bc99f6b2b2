"""Jinja templates that are bundled in a package, where everything is escaped unless it is marked as safe."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined


def bundled_text(package: str, name: str) -> str:
    return (files(package) / "templates" / name).read_text(encoding="utf-8")


@cache
def templates(package: str) -> Environment:
    return Environment(
        loader=FunctionLoader(lambda name: bundled_text(package, name)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
