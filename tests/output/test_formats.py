"""What holds for every format. feedparser and the standard library read the results back."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from xml.etree import ElementTree

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.items import Channel, Enclosure, Entry, Feed, Stylesheet
from feedspiders.output.formats import FORMATS

every_format = pytest.mark.parametrize("name", FORMATS)
xml_formats = pytest.mark.parametrize("name", ["rss", "atom"])

HOSTILE = "]]>?></title><script>go()</script>\"' &amp; \x00\x1b\ud800\uffff"
HOSTILE_AS_TEXT = HOSTILE[:-4]


def titles(name, feed):
    document = FORMATS[name].render(feed)
    if name == "jsonfeed":
        return [item.get("title") for item in json.loads(document)["items"]]
    root = ElementTree.fromstring(document)
    return [title.text for title in root.findall("channel/item/title") + root.findall("{*}entry/{*}title")]


@pytest.mark.parametrize(("name", "version"), [("rss", "rss20"), ("atom", "atom10")])
def test_feedparser_reads_every_field_back(feed, name, version):
    parsed = feedparser.parse(FORMATS[name].render(feed, "https://feeds.test/a"))
    assert (parsed.bozo, parsed.version) == (False, version)
    channel, entry, written = parsed.feed, parsed.entries[0], feed.entries[0]
    assert (channel.title, channel.subtitle, channel.language) == ("The Lantern", "Harbour news", "en-GB")
    assert {link.rel: link.href for link in channel.links} == {
        "alternate": "https://a.test/",
        "self": "https://feeds.test/a",
    }
    assert channel.author_detail == {"name": "News desk", "email": "desk@a.test"}
    assert channel.updated_parsed[:4] == (2026, 3, 15, 12)
    assert (entry.title, entry.link, entry.author) == (written.title, written.url, written.author)
    assert (entry.summary, entry.content[0].value) == (written.summary, written.content)
    assert entry.published_parsed[:6] == (2026, 3, 4, 9, 20, 30)
    assert [tag.term for tag in entry.tags] == ["Food", "Quay"]
    assert entry.enclosures == [{"href": "https://a.test/1.mp3", "type": "audio/mpeg", "length": "1234"}]
    assert entry.media_thumbnail == [{"url": written.image}]
    assert [entry.summary for entry in parsed.entries[2:]] == ["<p>Only a <b>summary</b></p>", "<p>Only content</p>"]


@every_format
def test_entries_keep_their_order_without_repeated_or_empty_ones(feed, name):
    entries = [("z", "First"), ("a", "Second"), ("z", "Repeated"), ("z\x00", "Repeated too"), ("b", ""), ("c", "\x00")]
    feed = replace(feed, entries=tuple(Entry(guid=guid, title=title) for guid, title in entries))
    assert titles(name, feed) == ["First", "Second"]


@every_format
def test_feed_with_nothing_but_a_link_is_written(feed, name):
    assert titles(name, Feed(Channel(title="", description="", link="https://a.test/"), (), feed.updated)) == []


@every_format
def test_every_time_comes_from_the_feed_and_none_from_the_clock(feed, name):
    times = set(re.findall(rb"(?<=[T ])\d\d:\d\d:\d\d", FORMATS[name].render(feed)))
    assert times - {b"12:00:00"} == {b"10:20:30"}


@every_format
def test_offset_of_odd_seconds_is_written_as_utc(feed, name):
    published = datetime(1900, 1, 2, 0, 19, 32, tzinfo=timezone(timedelta(minutes=19, seconds=32)))
    document = FORMATS[name].render(replace(feed, entries=(Entry(guid="1", title="Old", published=published),)))
    assert b"1900-01-02T00:00:00+00:00" in document or b"02 Jan 1900 00:00:00 +0000" in document


def filled_with(text, updated):
    fields = ("guid", "title", "url", "summary", "content", "author", "image", "comments")
    entry = Entry(**dict.fromkeys(fields, text), categories=(text,), enclosure=Enclosure(text, text))
    fields = ("title", "description", "language", "author", "image")
    channel = Channel(
        **dict.fromkeys(fields, text), link=f"https://a.test/{text}", stylesheets=(Stylesheet(*[text] * 3),)
    )
    return Feed(channel, (entry,), updated)


@every_format
def test_markup_in_every_field_stays_text(feed, name):
    feed = filled_with(HOSTILE, feed.updated)
    assert titles(name, feed) == [HOSTILE_AS_TEXT]
    assert name == "jsonfeed" or b"<script" not in FORMATS[name].render(feed)


@every_format
@given(st.text("a<&\"'?]>@ \r\n\x00\x85\ud800\ufffe🌊", max_size=4), st.text(max_size=4))
def test_any_text_gives_a_well_formed_feed(name, everywhere, title):
    feed = filled_with(everywhere, datetime.fromisoformat("2026-03-04T00:00Z"))
    feed = replace(feed, entries=(replace(feed.entries[0], title=f"Tide{title}"),))
    assert [written[:4] for written in titles(name, feed)] == ["Tide"]


@xml_formats
def test_stylesheets_come_before_the_root(feed, name):
    channel = replace(feed.channel, stylesheets=(Stylesheet("/a.xsl?b&c", "text/xsl"),))
    lines = FORMATS[name].render(replace(feed, channel=channel)).splitlines()
    assert lines[1] == b'<?xml-stylesheet href="/a.xsl?b&amp;c" type="text/xsl" media="all"?>'


def test_listing_the_formats_loads_no_writer():
    check = "import sys, feedspiders.output.overview; print({'feedgen', 'jinja2', 'scrapy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
