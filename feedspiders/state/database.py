"""Opening the state's file, and bringing its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from feedspiders.errors import FeedspidersError

_APPLICATION_ID = int.from_bytes(b"fspd")
_BUSY_SECONDS = 60

# The file's `user_version` says how many of these it has had. A released one never changes.
_MIGRATIONS = (
    """
    CREATE TABLE feeds (name TEXT PRIMARY KEY, source BLOB NOT NULL, listed INTEGER NOT NULL, standing TEXT NOT NULL);
    CREATE TABLE histories (feed TEXT PRIMARY KEY, history TEXT NOT NULL);
    CREATE TABLE gone (
        feed TEXT, guid TEXT, key TEXT NOT NULL, link INTEGER, title INTEGER, summary INTEGER, date INTEGER,
        published TEXT, at INTEGER NOT NULL, PRIMARY KEY (feed, guid)
    ) WITHOUT ROWID;
    CREATE TABLE published (formats TEXT NOT NULL, base_url TEXT);
    CREATE TABLE pauses (site TEXT PRIMARY KEY, until REAL NOT NULL);
    CREATE TABLE incidents (at REAL NOT NULL, incident TEXT NOT NULL);
    CREATE TABLE articles (key TEXT PRIMARY KEY, attempt TEXT NOT NULL);
    CREATE TABLE article_uses (
        feed TEXT, key TEXT, link TEXT NOT NULL, title TEXT, author TEXT, PRIMARY KEY (feed, key)
    ) WITHOUT ROWID;
    CREATE INDEX article_uses_by_key ON article_uses (key);
    """,
)


class StateError(FeedspidersError):
    """The state cannot be read or written."""


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, a state that lasts as long as the connection."""
    if path is None:
        return _migrated(sqlite3.connect(":memory:", isolation_level=None), path)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Two first runs must not both lay the tables out.
        with FileLock(f"{path.resolve()}.open"):
            return _migrated(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None), path)


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise StateError(f"{path}: the state cannot be used: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise damaged(path, str(error)) from error


def damaged(path: Path | None, detail: str) -> StateError:
    return StateError(
        f"{path}: the state is damaged ({detail}), so feeds were left as they are. Restore it from a backup, "
        "or delete it to start again without the items that have left their pages."
    )


def _migrated(db: sqlite3.Connection, path: Path | None) -> sqlite3.Connection:
    version = _pragma(db, "user_version")
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and _pragma(db, "application_id") != _APPLICATION_ID:
        raise StateError(f"{path}: this database is not a feedspiders state. Choose another file.")
    if not isinstance(version, int) or version > len(_MIGRATIONS):
        raise StateError(f"{path}: a newer feedspiders wrote this state (format {version}). Upgrade feedspiders.")
    if (verdict := _pragma(db, "quick_check(1)")) != "ok":
        raise damaged(path, " ".join(str(verdict).split()))
    _pragma(db, "journal_mode = WAL")
    _pragma(db, "synchronous = NORMAL")
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number};"
        db.executescript(f"BEGIN IMMEDIATE; {script} {marks} COMMIT;")
    return db


def _pragma(db: sqlite3.Connection, statement: str) -> object:
    row = db.execute(f"PRAGMA {statement}").fetchone()
    return row and row[0]
