"""What a bulk run shows: its progress on a terminal, and elsewhere, as under cron, nothing but failures."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from feedspiders.output.health import FeedHealth
from feedspiders.spiders.feeds import Watcher


def watching(out: Path) -> AbstractContextManager[Watcher]:
    if not sys.stderr.isatty():
        return nullcontext(_Failures())
    from feedspiders.cli.progress import TerminalWatcher

    return TerminalWatcher(out)


class _Failures:
    def started(self, feeds: int) -> None:
        pass

    def finished(self, feed: FeedHealth) -> None:
        if feed.status == "failed":
            click.echo(f"{feed.name}: {feed.error}", err=True)
