"""Writing the report, the status feed, the OPML and the index page, for one run or for shards that share a folder."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from feedspiders.files import write_atomically
from feedspiders.output.health import FeedHealth, Incident
from feedspiders.output.overview import render_overview
from feedspiders.run.destination import Destination
from feedspiders.run.shards import Shard
from feedspiders.run.update import Run
from feedspiders.state.store import from_json, to_json


@dataclass(frozen=True, slots=True)
class _Part:
    """What one state knows. Shards have a state each, so they leave their parts in the folder for each other."""

    written: datetime
    feeds: tuple[FeedHealth, ...]
    incidents: tuple[Incident, ...]


def has_overview(destination: Destination) -> bool:
    return (destination.folder / "report.json").exists()


def write_overview(
    run: Run, outcomes: Sequence[FeedHealth], shard: Shard | None = None, others: Set[str] = frozenset()
) -> None:
    """`outcomes` are this run's, some of which the state may have failed to take. `others` are other shards' feeds."""
    folder, store = run.destination.folder, run.session.store
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        feeds = {standing.health.name: standing.health for standing in store.listed()}
        feeds |= {feed.name: feed for feed in outcomes}
        now = datetime.now(UTC)
        parts = [_Part(now, tuple(feeds[name] for name in feeds.keys() - others), tuple(store.incidents()))]
        if shard:
            parts = _exchange(parts[0], shard, folder)
        newest = {feed.name: feed for part in sorted(parts, key=lambda part: part.written) for feed in part.feeds}
        incidents = {incident for part in parts for incident in part.incidents}
        run.destination.write(render_overview(newest.values(), incidents, now, run.destination.base_url))


def _exchange(own: _Part, shard: Shard, folder: Path) -> list[_Part]:
    write_atomically(folder / f".shard-{shard.number}-of-{shard.count}.json", to_json(own).encode())
    parts = []
    for path in folder.glob(".shard-*-of-*.json"):
        if path.stem.endswith(f"-of-{shard.count}"):
            # Its shard's next run mends a part that is damaged.
            with suppress(ValidationError):
                parts.append(from_json(_Part, path.read_bytes()))
        else:
            path.unlink()
    return parts
