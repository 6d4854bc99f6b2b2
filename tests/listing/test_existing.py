import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from feedspiders.items import Enclosure, Entry
from tests.listing.reading import read

RSS = """<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel><title>Show</title><link>http://site.test/</link><item>
<guid isPermaLink="false">id-1</guid><title>A &amp;amp; B</title><link>/1</link><dc:creator>Desk</dc:creator>
<description>1 &amp;lt; 2</description><content:encoded><![CDATA[<p>All<script>x()</script></p>]]></content:encoded>
<pubDate>Fri, 02 Jan 2026 10:00:00 GMT</pubDate><category>Talk</category>
<enclosure url="/1.mp3" type="audio/mpeg" length="7"/></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Show</title><link rel="self" href="/atom"/><link href="/"/>
<entry><id>id-1</id><title type="html">A &amp;amp; &lt;b>B&lt;/b></title><link href="/1"/>
<author><name>Desk</name></author><summary>1 &lt; 2</summary><content type="html">&lt;p>All&lt;/p></content>
<updated>2026-01-02T10:00:00Z</updated><category term="Talk"/><link rel="enclosure" href="/1.mp3" length="7"/>
</entry></feed>"""
JSON_ITEM = {
    "id": "id-1",
    "title": "A & B",
    "url": "/1",
    "authors": [{"name": "Desk"}],
    "summary": "1 < 2",
    "content_html": "<p>All</p>",
    "date_published": "2026-01-02T10:00:00Z",
    "tags": ["Talk"],
    "attachments": [{"url": "/1.mp3", "mime_type": "audio/mpeg", "size_in_bytes": 7}],
}
ENTRY = Entry(
    guid="id-1",
    title="A & B",
    url="http://site.test/1",
    summary="1 &lt; 2",
    content="<p>All</p>",
    author="Desk",
    published=datetime(2026, 1, 2, 10, tzinfo=UTC),
    categories=("Talk",),
    enclosure=Enclosure("http://site.test/1.mp3", "audio/mpeg", 7),
)


def json_feed(*items):
    about = {"version": "https://jsonfeed.org/version/1.1", "title": "Show", "home_page_url": "/"}
    return json.dumps(about | {"items": items})


@pytest.mark.parametrize("feed", [RSS, ATOM, json_feed(JSON_ITEM)], ids=["rss", "atom", "json"])
def test_existing_feed_keeps_its_ids_and_fields(feed):
    listing = read(feed)
    assert listing.entries == (ENTRY,)
    assert (listing.channel.title, listing.channel.link) == ("Show", "http://site.test/")


def test_rss_1_items_stand_beside_their_channel():
    (found,) = read("""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><channel/>
        <item rdf:about="http://site.test/1"><title>A</title></item></rdf:RDF>""").entries
    assert (found.guid, found.url) == ("http://site.test/1", "http://site.test/1")


def test_json_values_of_the_wrong_type_count_as_absent():
    listing = read(json_feed(None, JSON_ITEM | {"tags": "Talk", "authors": 3, "title": ["A"]}))
    assert listing.entries == (replace(ENTRY, categories=(), author=None, title=None),)
