"""Reading and writing the state."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePath
from typing import Any, TypeVar

from platformdirs import user_state_path
from pydantic import TypeAdapter, ValidationError

from feedspiders.output.health import Incident
from feedspiders.state.database import connect, damaged, explained
from feedspiders.state.records import Gone, History, Standing, Trace

T = TypeVar("T")

_YEAR = 366 * 24 * 3600
_INCIDENTS_KEPT = 1000


def default_path(out: Path) -> Path:
    """One file for each output folder, and outside it, because that folder is published."""
    folder = out.resolve()
    return user_state_path("feedspiders") / f"{folder.name[:40]}-{zlib.crc32(bytes(folder)):08x}.sqlite"


_codec: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(record: object) -> str:
    return _codec(type(record)).dump_json(record, exclude_defaults=True).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    record: T = _codec(kind).validate_json(text)
    return record


class Store:
    """Every failure is a StateError."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._db = connect(path)

    def close(self) -> None:
        self._db.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._db.execute(sql, values).fetchall()

    def records(self, kind: type[T], sql: str, *values: object) -> list[T]:
        """`sql` selects one column, of JSON."""
        try:
            return [from_json(kind, text) for (text,) in self.query(sql, *values)]
        except ValidationError:
            raise damaged(self.path, f"a {kind.__name__} record cannot be read") from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Nothing may be awaited inside it."""
        with explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def standing(self, name: str) -> Standing | None:
        return next(iter(self.records(Standing, "SELECT standing FROM feeds WHERE name = ?", name)), None)

    def source(self, name: str) -> PurePath | None:
        rows = self.query("SELECT source FROM feeds WHERE name = ?", name)
        return PurePath(os.fsdecode(rows[0][0])) if rows else None

    def listed(self) -> list[Standing]:
        return self.records(Standing, "SELECT standing FROM feeds WHERE listed")

    def listed_sources(self) -> dict[str, PurePath]:
        rows = self.query("SELECT name, source FROM feeds WHERE listed")
        return {name: PurePath(os.fsdecode(source)) for name, source in rows}

    def unlist(self, names: Iterable[str]) -> None:
        """Takes feeds out of the report. What they have seen is kept, in case their configs come back."""
        with self.transaction() as db:
            db.executemany("UPDATE feeds SET listed = 0 WHERE name = ?", [(name,) for name in names])

    def save_standing(self, standing: Standing, source: PurePath, incident: Incident | None = None) -> None:
        with self.transaction() as db:
            _put_standing(db, standing, source)
            if incident:
                db.execute("INSERT INTO incidents VALUES (?, ?)", (incident.at.timestamp(), to_json(incident)))

    def history(self, name: str) -> History | None:
        return next(iter(self.records(History, "SELECT history FROM histories WHERE feed = ?", name)), None)

    def save_history(self, standing: Standing, source: PurePath, history: History, gone: Sequence[Gone]) -> None:
        name, now = standing.health.name, time.time()
        present = json.dumps([trace.guid for trace in history.traces])
        rows = [(name, item.trace.guid, item.trace.key, item.trace.link, now, to_json(item)) for item in gone]
        with self.transaction() as db:
            _put_standing(db, standing, source)
            db.execute("REPLACE INTO histories VALUES (?, ?)", (name, to_json(history)))
            db.execute("DELETE FROM gone WHERE feed = ? AND guid IN (SELECT value FROM json_each(?))", (name, present))
            db.executemany("REPLACE INTO gone VALUES (?, ?, ?, ?, ?, ?)", rows)

    def gone(self, name: str, traces: Sequence[Trace]) -> list[Gone]:
        """The items that have dropped out and share a link or a guid with one of `traces`."""
        keys, links = json.dumps([trace.key for trace in traces]), json.dumps([trace.link for trace in traces])
        by = "SELECT item FROM gone WHERE feed = ?1 AND {} IN (SELECT value FROM json_each({}))".format
        return self.records(
            Gone, f"{by('guid', '?2')} UNION {by('key', '?2')} UNION {by('link', '?3')}", name, keys, links
        )

    def pauses(self) -> dict[str, float]:
        return dict(self.query("SELECT site, until FROM pauses WHERE until > ?", time.time()))

    def pause(self, site: str, until: float) -> None:
        self.query("INSERT INTO pauses VALUES (?, ?) ON CONFLICT DO UPDATE SET until = max(until, ?2)", site, until)

    def incidents(self) -> list[Incident]:
        return self.records(Incident, "SELECT incident FROM incidents ORDER BY at DESC LIMIT ?", _INCIDENTS_KEPT)

    def forget_the_old(self) -> None:
        now = time.time()
        with self.transaction() as db:
            db.execute("DELETE FROM gone WHERE at < ?", (now - _YEAR,))
            db.execute("DELETE FROM pauses WHERE until < ?", (now,))
            db.execute(
                "DELETE FROM incidents WHERE rowid <= (SELECT max(rowid) FROM incidents) - ?", (_INCIDENTS_KEPT,)
            )


def _put_standing(db: sqlite3.Connection, standing: Standing, source: PurePath) -> None:
    db.execute("REPLACE INTO feeds VALUES (?, ?, 1, ?)", (standing.health.name, bytes(source), to_json(standing)))
