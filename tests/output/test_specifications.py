"""What each format's specification demands, and a lenient reader would let pass."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from feedspiders.items import Enclosure, Entry
from feedspiders.output.formats import FORMATS

ATOM = {"": "http://www.w3.org/2005/Atom"}
DC_CREATOR = "{http://purl.org/dc/elements/1.1/}creator"


def tree(name, feed, **changes):
    return ElementTree.fromstring(FORMATS[name].render(replace(feed, **changes)))


def own_children(element):
    """RSS allows other elements only in a namespace."""
    return {child.tag: child.text for child in element if not child.tag.startswith("{")}


def test_rss_has_the_required_elements_and_no_unknown_ones(feed):
    rss = tree("rss", feed)
    [channel] = rss
    assert (rss.tag, rss.get("version")) == ("rss", "2.0")
    assert own_children(channel).keys() == {
        "title", "link", "description", "docs", "generator", "image", "language", "lastBuildDate", "ttl",
        "managingEditor", "item",
    }  # fmt: skip
    assert own_children(channel.find("image")) == {
        "url": "https://a.test/logo.png",
        "title": "The Lantern",
        "link": "https://a.test/",
    }
    assert [set(own_children(item)) for item in channel.iter("item")] == [
        {"guid", "title", "link", "description", "category", "comments", "enclosure", "pubDate"},
        {"guid", "title"},
        {"guid", "description"},
        {"guid", "link", "description", "author"},
    ]
    assert channel.findtext("item/pubDate") == "Wed, 04 Mar 2026 10:20:30 +0100"


def test_rss_guids_are_written_as_they_are_and_are_no_links(feed):
    guids = [(guid.text, guid.get("isPermaLink")) for guid in tree("rss", feed).iter("guid")]
    assert guids == [(entry.guid, "false") for entry in feed.entries]


@pytest.mark.parametrize(
    ("author", "tag", "text"),
    [
        ("News desk", DC_CREATOR, "News desk"),
        ("@desk@a.test", DC_CREATOR, "@desk@a.test"),
        ("desk@a.test", "author", "desk@a.test"),
        ("News desk <desk@a.test>", "author", "desk@a.test (News desk)"),
    ],
)
def test_rss_author_element_holds_only_an_email_address(feed, author, tag, text):
    item = tree("rss", feed, entries=(Entry(guid="1", title="Tide", author=author),)).find("channel/item")
    assert [(child.tag, child.text) for child in item if child.tag in ("author", DC_CREATOR)] == [(tag, text)]


def test_rss_enclosure_of_unknown_size_has_length_zero(feed):
    entry = Entry(guid="1", title="Tide", enclosure=Enclosure("https://a.test/1.mp3", "audio/mpeg"))
    assert tree("rss", feed, entries=(entry,)).find("channel/item/enclosure").get("length") == "0"


@pytest.mark.parametrize("ttl", [None, 0, -1])
def test_rss_ttl_is_left_out_unless_positive(feed, ttl):
    assert tree("rss", feed, channel=replace(feed.channel, ttl=ttl)).find("channel/ttl") is None


def test_atom_has_what_rfc_4287_requires(feed):
    root = tree("atom", feed, channel=replace(feed.channel, author=None))
    entries = root.findall("entry", ATOM)
    assert root.findtext("author/name", namespaces=ATOM) == "The Lantern"
    assert len(entries) == 4
    for element in (root, *entries):
        [identity], [title], [updated] = (element.findall(tag, ATOM) for tag in ("id", "title", "updated"))
        assert re.fullmatch(r"[a-z]+:\S+", identity.text)
        assert title.text
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d", updated.text)
    for entry in entries:
        alternates = [link for link in entry.findall("link", ATOM) if link.get("rel", "alternate") == "alternate"]
        assert len(alternates) == 1 or entry.find("content", ATOM) is not None


def test_atom_id_depends_on_the_guid_alone(feed):
    ids = [element.text for element in tree("atom", feed).findall("entry/id", ATOM)]
    moved = tree("atom", feed, channel=replace(feed.channel, link="https://b.test/"))
    assert [element.text for element in moved.findall("entry/id", ATOM)] == ids
    assert len(set(ids)) == 4
    assert ids[1] == "https://a.test/2"


@pytest.mark.parametrize(
    ("summary", "title"),
    [("<p>A <b>short</b> note</p>", "A short note"), ("潮" * 200, "潮" * 79 + "…"), ('<img src="a">', "Untitled")],
    ids=["words", "no spaces", "no text"],
)
def test_atom_entry_without_a_title_borrows_its_first_words(feed, summary, title):
    root = tree("atom", feed, entries=(Entry(guid="1", summary=summary),))
    assert root.findtext("entry/title", namespaces=ATOM) == title


def test_json_feed_follows_version_1_1(feed):
    assert json.loads(FORMATS["jsonfeed"].render(feed, "https://feeds.test/a.json")) == {
        "version": "https://jsonfeed.org/version/1.1",
        "title": "The Lantern",
        "home_page_url": "https://a.test/",
        "feed_url": "https://feeds.test/a.json",
        "description": "Harbour news",
        "icon": "https://a.test/logo.png",
        "language": "en-GB",
        "authors": [{"name": "News desk", "url": "mailto:desk@a.test"}],
        "items": [
            {
                "id": "n9yx9b",
                "url": "https://a.test/1?a=1&b=2",
                "title": "Fish & chips: 1 < 2",
                "summary": "Short & sweet",
                "content_html": "<p>The <em>whole</em> story</p>",
                "image": "https://a.test/1.jpg",
                "date_published": "2026-03-04T10:20:30+01:00",
                "authors": [{"name": "Harbour desk"}],
                "tags": ["Food", "Quay"],
                "attachments": [{"url": "https://a.test/1.mp3", "mime_type": "audio/mpeg", "size_in_bytes": 1234}],
            },
            {"id": "https://a.test/2", "title": "Only a title", "content_html": ""},
            {"id": "3", "content_html": "<p>Only a <b>summary</b></p>"},
            {
                "id": "4",
                "url": "https://a.test/4",
                "authors": [{"name": "Desk", "url": "mailto:desk@a.test"}],
                "content_html": "<p>Only content</p>",
            },
        ],
    }
