import json
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import feedparser

from feedspiders.output.health import FeedHealth, Incident
from feedspiders.output.overview import render_overview

NOW = datetime(2026, 3, 15, 12, tzinfo=UTC)
FEEDS = (
    FeedHealth("b/new", "failed", requests=1, error="no items"),
    FeedHealth(
        "a/tide #1", "updated", 9, 2, 3, None, NOW, "Tides", "https://a.test/", ("a/tide #1.xml", "a/tide #1.json")
    ),
)
INCIDENTS = (Incident("b/new", True, NOW - timedelta(days=1), "<b> matches\nnothing"), Incident("b/new", False, NOW))


def overview(feeds=FEEDS, incidents=INCIDENTS, now=NOW, base_url="https://feeds.test/mine"):
    return render_overview(feeds, incidents, now, base_url)


def outlines(files):
    return [outline.attrib for outline in ElementTree.fromstring(files["feeds.opml"]).iter("outline")]


def test_report_lists_every_feed_by_name():
    assert json.loads(overview()["report.json"])["feeds"] == [
        {"name": "a/tide #1", "status": "updated", "items": 9, "new_items": 2, "requests": 3, "error": None,
         "last_success": "2026-03-15T12:00:00+00:00", "warnings": []},
        {"name": "b/new", "status": "failed", "items": 0, "new_items": 0, "requests": 1, "error": "no items",
         "last_success": None, "warnings": []},
    ]  # fmt: skip


def test_status_feed_has_an_item_for_each_break_and_recovery():
    parsed = feedparser.parse(overview()["status.xml"])
    recovered, broke = parsed.entries
    assert not parsed.bozo
    assert (recovered.title, broke.title) == ("b/new recovered", "b/new broke")
    assert recovered.id != broke.id
    assert broke.summary == "&lt;b&gt; matches<br />nothing"
    assert broke.link == "https://feeds.test/mine/index.html#b/new"


def test_opml_lists_the_feeds_that_have_a_file():
    address = "https://feeds.test/mine/a/tide%20%231.xml"
    assert outlines(overview()) == [
        {"type": "rss", "text": "Tides", "title": "Tides", "xmlUrl": address, "htmlUrl": "https://a.test/"}
    ]


def test_opml_addresses_are_relative_without_a_base_url():
    assert outlines(overview(base_url=None))[0]["xmlUrl"] == "a/tide%20%231.xml"


def test_only_the_page_changes_with_time():
    before, after = overview(), overview(now=NOW + timedelta(hours=1))
    assert [name for name in before if before[name] != after[name]] == ["index.html"]


def test_run_without_feeds_has_an_overview_too():
    files = overview((), (), base_url=None)
    assert json.loads(files["report.json"]) == {"feeds": []}
    assert not feedparser.parse(files["status.xml"]).bozo
    assert b"No feeds yet" in files["index.html"]


def test_markup_in_every_field_stays_text():
    text = '"><script>go()</script>\x00\ud800'
    feed = FeedHealth(text, "failed", error=text, title=text, link="javascript:go()", files=(text,), warnings=(text,))
    files = overview([feed], [Incident(text, True, NOW, text)])
    assert json.loads(files["report.json"])["feeds"][0]["error"] == text
    assert [(outline["text"], outline.get("htmlUrl")) for outline in outlines(files)] == [(text[:-2], None)]
    description = ElementTree.fromstring(files["status.xml"]).findtext("channel/item/description")
    assert description == '"&gt;&lt;script&gt;go()&lt;/script&gt;'
