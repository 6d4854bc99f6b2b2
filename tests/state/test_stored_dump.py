"""A state that any release wrote opens in every later one, and nothing in it is lost."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from feedspiders.state.articles import FeedArticles
from feedspiders.state.store import Store, to_json
from tests.support.news import config, entries, listing, report, stories

DUMP = Path(__file__).with_name("format_1.sql").read_text()


@pytest.fixture
def state(tmp_path):
    with closing(sqlite3.connect(tmp_path / "state.db")) as db:
        db.executescript(DUMP)
    return tmp_path / "state.db"


def as_dumped(sql):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(DUMP)
        return [json.loads(text) for (text,) in db.execute(sql)]


def as_read(records):
    return [json.loads(to_json(record)) for record in records]


def test_every_field_of_every_record_is_read(state):
    with closing(Store(state)) as store:
        articles = FeedArticles(store, "news")
        attempts = map(articles.attempt, sorted(articles.uses()))

        assert as_read(store.listed()) == as_dumped("SELECT standing FROM feeds")
        assert as_read(map(store.history, ("busy", "news"))) == as_dumped("SELECT history FROM histories")
        assert as_read(attempts) == as_dumped("SELECT attempt FROM articles ORDER BY key")
        assert as_read(store.incidents()) == as_dumped("SELECT incident FROM incidents")
        assert store.published_as() == (("rss",), "https://feeds.test/")
        assert store.source("news") == Path("/srv/feeds/configs/news.yml")


def test_run_goes_on_where_the_state_left_off(cli, site, state):
    """In the state, `a` has dropped out of the feed, `b` has left the page, and busy.test has asked for a pause."""
    cli.clock = datetime(2026, 6, 1, 18, tzinfo=UTC) - datetime.now(UTC)
    cli.write("configs/news.yml", config("http://news.test/", full_text={"selector": "main"}))
    cli.write("configs/busy.yml", config("http://busy.test/"))
    cli.write("configs/neighbour.yml", config("http://busy.test/other"))
    site["http://news.test/"] = listing("c", "a")

    done = cli("run", "configs", "--state", state, env={"http_proxy": site.url})

    assert report(cli.folder / "feeds")["news"]["status"] == "updated", done.err
    items = {entry.title: entry for entry in entries(cli.folder / "feeds/news.xml")}
    assert {title: (entry.id, entry.published) for title, entry in items.items()} == {
        "Story a": ("21jzoq", "Thu, 21 May 2026 10:00:00 +0200"),
        "Story b": ("62u4ck", "Fri, 22 May 2026 10:00:00 +0200"),
        "Story c": ("1c3d1pd", "Sat, 23 May 2026 10:00:00 +0200"),
        "Story d": ("dglopk", "Sun, 24 May 2026 10:00:00 +0200"),
    }
    assert "All of b." in items["Story b"].content[0].value
    assert "All of c." in items["Story c"].summary
    assert not any("busy.test" in path for path in site.paths)
    assert any("busy" in title for title in stories(cli.folder / "feeds/status.xml"))
