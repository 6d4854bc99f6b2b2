"""The files that lie beside the feeds, and say how they are doing to programs, to feed readers and to people."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from html import escape
from urllib.parse import quote

from lxml import etree

from feedspiders.items import Channel, Entry, Feed
from feedspiders.markup.text import xml_safe
from feedspiders.markup.urls import is_web_address
from feedspiders.output.formats import FORMATS
from feedspiders.output.health import FeedHealth, Incident
from feedspiders.output.status_page import render_status_page

_NEVER = datetime.fromtimestamp(0, UTC)
# RSS demands an absolute link, even of a feed whose address we were not told.
_UNKNOWN_HOME = "http://localhost/"


def render_overview(
    feeds: Iterable[FeedHealth], incidents: Iterable[Incident], now: datetime, base_url: str | None
) -> dict[str, bytes]:
    """Each file's content by its name. Only the page depends on `now`."""
    by_name = sorted(feeds, key=lambda feed: feed.name)
    base = f"{base_url.rstrip('/')}/" if base_url else ""
    return {
        "report.json": _report(by_name),
        "status.xml": _status_feed(incidents, base),
        "feeds.opml": _opml(by_name, base),
        "index.html": render_status_page(by_name, now),
    }


def _report(feeds: list[FeedHealth]) -> bytes:
    rows = [
        {
            "name": feed.name,
            "status": feed.status,
            "items": feed.items,
            "new_items": feed.new_items,
            "requests": feed.requests,
            "error": feed.error,
            "last_success": feed.last_success and feed.last_success.isoformat(timespec="seconds"),
            "warnings": feed.warnings,
        }
        for feed in feeds
    ]
    return json.dumps({"feeds": rows}, indent=2).encode() + b"\n"


def _status_feed(incidents: Iterable[Incident], base: str) -> bytes:
    newest_first = sorted(incidents, key=lambda incident: (incident.at, incident.feed, incident.broke), reverse=True)
    channel = Channel(
        title="feedspiders status",
        description="One item when a feed breaks, and one when it recovers",
        link=f"{base}index.html" if base else _UNKNOWN_HOME,
    )
    entries = tuple(_incident_entry(incident, base) for incident in newest_first)
    feed = Feed(channel, entries, newest_first[0].at if newest_first else _NEVER)
    return FORMATS["rss"].render(feed, f"{base}status.xml" if base else None)


def _incident_entry(incident: Incident, base: str) -> Entry:
    event = "broke" if incident.broke else "recovered"
    name = quote(xml_safe(incident.feed))
    return Entry(
        guid=f"{name}:{event}:{incident.at.astimezone(UTC).isoformat()}",
        title=f"{incident.feed} {event}",
        url=f"{base}index.html#{name}" if base else None,
        summary=escape(incident.message or "", quote=False).replace("\n", "<br>") or None,
        published=incident.at,
        categories=(event,),
    )


def _opml(feeds: list[FeedHealth], base: str) -> bytes:
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "feedspiders"
    body = etree.SubElement(root, "body")
    subscriptions = [(feed.title or feed.name, feed.files[0], feed.link) for feed in feeds if feed.files]
    for title, path, link in subscriptions:
        attributes = {"type": "rss", "text": title, "title": title, "xmlUrl": base + quote(xml_safe(path))}
        if link and is_web_address(link):
            attributes["htmlUrl"] = link
        etree.SubElement(body, "outline", {name: xml_safe(value) for name, value in attributes.items()})
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
