from datetime import UTC, datetime, timedelta, timezone

import pytest

from feedspiders.items import Channel, Enclosure, Entry, Feed


@pytest.fixture
def feed():
    """Every field is filled in the first entry, and as few as possible in the others."""
    full = Entry(
        guid="n9yx9b",
        title="Fish & chips: 1 < 2",
        url="https://a.test/1?a=1&b=2",
        summary="<p>Short &amp; sweet</p>",
        content="<p>The <em>whole</em> story</p>",
        author="Harbour desk",
        published=datetime(2026, 3, 4, 10, 20, 30, tzinfo=timezone(timedelta(hours=1))),
        categories=("Food", "Quay"),
        image="https://a.test/1.jpg",
        comments="https://a.test/1#comments",
        enclosure=Enclosure("https://a.test/1.mp3", "audio/mpeg", 1234),
    )
    entries = (
        full,
        Entry(guid="https://a.test/2", title="Only a title"),
        Entry(guid="3", summary="<p>Only a <b>summary</b></p>"),
        Entry(guid="4", url="https://a.test/4", content="<p>Only content</p>", author="Desk <desk@a.test>"),
    )
    channel = Channel(
        title="The Lantern",
        description="Harbour news",
        link="https://a.test/",
        language="en-GB",
        ttl=60,
        author="desk@a.test (News desk)",
        image="https://a.test/logo.png",
    )
    return Feed(channel, entries, datetime(2026, 3, 15, 12, tzinfo=UTC))
