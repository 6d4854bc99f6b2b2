"""`feedspiders rules`: install, check and test site rules."""

from pathlib import Path

import click

from feedspiders.article.rules.check import check_file
from feedspiders.article.rules.library import files_in


@click.group("rules")
def command() -> None:
    """Install, check and test site rules."""


@command.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def check(paths: tuple[Path, ...]) -> None:
    """Find the faulty lines of rule files, offline."""
    files = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
    faults = [fault for file in files for fault in check_file(file)]
    for fault in faults:
        click.echo(f"{fault.file}:{fault.line}: {'error' if fault.is_error else 'warning'}: {fault.message}")
