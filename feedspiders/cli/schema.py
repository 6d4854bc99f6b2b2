"""`feedspiders schema`."""

import json
from typing import TextIO

import click

from feedspiders.config.schema import config_schema


@click.command()
@click.option("--pretty/--no-pretty", default=True, help="Indent it (the default), or print one line.")
@click.option("--write", "file", type=click.File("w"), default="-", metavar="FILE", help="Write it to a file.")
def command(pretty: bool, file: TextIO) -> None:
    """Print the JSON Schema of a config, with which an editor completes and checks its keys."""
    click.echo(json.dumps(config_schema(), indent=2 if pretty else None), file)
