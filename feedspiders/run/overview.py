"""Writing the report, the status feed, the OPML and the index page."""

from datetime import UTC, datetime

from filelock import FileLock

from feedspiders.output.overview import render_overview
from feedspiders.run.destination import Destination
from feedspiders.run.ledger import Ledger, Line
from feedspiders.run.update import Run


def has_overview(destination: Destination) -> bool:
    return (destination.folder / "report.json").exists()


def write_overview(run: Run, *, sharded: bool = False) -> None:
    """Once a shard has written to the folder, every run shows the feeds of all of them."""
    folder = run.destination.folder
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        now = datetime.now(UTC)
        ledger, pooled = _own_ledger(run), Ledger.read(folder)
        if pooled or sharded:
            ledger = (pooled or Ledger()).updated_by(ledger, now)
            ledger.write(folder)
        feeds = [line.health for line in ledger.lines.values() if line.health]
        run.destination.write(render_overview(feeds, ledger.incidents, now, run.destination.base_url))


def _own_ledger(run: Run) -> Ledger:
    store = run.session.store
    lines = {standing.health.name: Line.of(standing, listed=False) for standing in store.unlisted()}
    lines |= {standing.health.name: Line.of(standing) for standing in store.listed()}
    for name, standing in run.unsaved.items():
        line = Line.of(standing)
        # An overlapping run may have finished the feed since.
        if name not in lines or lines[name].tried_at <= line.tried_at:
            lines[name] = line
    return Ledger(lines, tuple(store.incidents()))
