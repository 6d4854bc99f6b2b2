"""What RSS and Atom share in feedgen, and a way to add the elements that it cannot write."""

from html import escape
from typing import Any

from feedgen.ext.base import BaseEntryExtension
from feedgen.feed import FeedGenerator
from lxml import etree

from feedspiders.items import Entry, Feed, Stylesheet
from feedspiders.markup.tree import Element

_NAMESPACES = {"dc": "http://purl.org/dc/elements/1.1/", "media": "http://search.yahoo.com/mrss/"}
DC_CREATOR = f"{{{_NAMESPACES['dc']}}}creator"
_THUMBNAIL = f"{{{_NAMESPACES['media']}}}thumbnail"


class Extras(BaseEntryExtension):  # type: ignore[misc]
    """A feedgen extension, found as `.extras` on the feed and on each entry, that writes the elements it is given."""

    def __init__(self) -> None:
        self._elements: list[tuple[str, str | None, dict[str, str]]] = []

    def add(self, tag: str, text: str | None = None, **attributes: str) -> None:
        self._elements.append((tag, text, attributes))

    def extend_ns(self) -> dict[str, str]:
        return _NAMESPACES

    def extend_atom(self, parent: Element) -> Element:
        for tag, text, attributes in self._elements:
            etree.SubElement(parent, tag, attributes).text = text
        return parent

    def extend_rss(self, parent: Element) -> Element:
        self.extend_atom(parent[0] if parent.tag == "rss" else parent)
        return parent


def start_feed(feed: Feed, self_url: str | None, media_type: str) -> Any:
    channel = feed.channel
    generator = FeedGenerator()
    generator.register_extension("extras", Extras, Extras)
    # No version: an upgrade would rewrite every feed file.
    generator.generator("feedspiders")
    generator.title(channel.title)
    generator.subtitle(channel.description)
    generator.language(channel.language)
    generator.logo(channel.image)
    generator.updated(feed.updated.replace(microsecond=0))
    if self_url:
        generator.link(href=self_url, rel="self", type=media_type)
    # feedgen takes the last link for the channel's own.
    generator.link(href=channel.link, rel="alternate")
    return generator


def start_entry(generator: Any, entry: Entry) -> Any:
    item = generator.add_entry(order="append")
    item.published(entry.published)
    if entry.url:
        item.link(href=entry.url)
    if entry.categories:
        item.category([{"term": category} for category in entry.categories])
    if entry.image:
        item.extras.add(_THUMBNAIL, url=entry.image)
    return item


def with_prologue(root: bytes, stylesheets: tuple[Stylesheet, ...]) -> bytes:
    instructions = "".join(
        f'<?xml-stylesheet href="{escape(sheet.href)}" type="{escape(sheet.type)}" media="{escape(sheet.media)}"?>\n'
        for sheet in stylesheets
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{instructions}'.encode() + root
