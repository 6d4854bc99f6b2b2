"""RSS (0.9 to 2.0) and Atom, read from the page's tree. Real feeds mix the two vocabularies, so one reader has both."""

import re
from collections import defaultdict
from contextlib import suppress
from html import unescape

from feedspiders.items import Enclosure, Entry
from feedspiders.listing.channel import About
from feedspiders.listing.context import PageContext
from feedspiders.listing.existing.entry import attachment, existing_entry
from feedspiders.markup.document import Document
from feedspiders.markup.text import collapse, raw_text, text_of, text_to_html
from feedspiders.markup.tree import FULL_NAME, Element, TooDeepError, html_to_text, inner_html
from feedspiders.markup.urls import is_web_address, web_address

_ATOM_PREFIX = re.compile(r"^(?:atom|a10|atom10):")
_ADDRESS_THEN_NAME = re.compile(r"[^\s@]+@\S+ \((.+)\)")
_MARKUP = re.compile(r"</[a-z]\w*>|<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def is_xml_feed(document: Document) -> bool:
    return document.kind == "xml" and document.root.tag in ("rss", "feed", "rdf")


def read_xml_feed(context: PageContext) -> tuple[About, list[Entry | None]]:
    root = context.document.root
    channel = next(root.iterchildren("channel"), root)
    parents = (root,) if channel is root else (channel, root)
    items = [item for parent in parents for item in parent.iterchildren("item", "entry")]
    context.check_count(len(items))
    feed = _Parts(channel)
    about = About(
        title=feed.plain("title"),
        description=feed.plain("description", "subtitle"),
        link=feed.link(),
        language=feed.text("language", "dc:language") or root.get("lang"),
        author=", ".join(feed.authors("managingeditor", "author", "dc:creator", "itunes:author")),
        image=channel.findtext("image/url") or feed.text("logo", "icon") or feed.attribute("itunes:image", "href"),
    )
    base_url = web_address(channel.get("base") or root.get("base"), context.base_url)
    return about, [_entry(item, base_url, context) for item in items]


def _entry(element: Element, declared_base: str | None, context: PageContext) -> Entry | None:
    item = _Parts(element)
    declared_base = web_address(element.get("base"), declared_base or context.base_url) or declared_base
    base_url = declared_base or context.base_url
    guid = item.text("guid", "id") or element.get("about", "")
    is_permalink = is_web_address(guid) and item.attribute("guid", "ispermalink") != "false"
    return existing_entry(
        base_url,
        context,
        guid=guid,
        title=item.plain("title", "dc:title"),
        link=item.link() or (guid if is_permalink else ""),
        summary=item.html("description", "summary", "media:description", "itunes:summary"),
        content=item.html("content:encoded", "content"),
        authors=item.authors("dc:creator", "author", "itunes:author"),
        published=context.dates.read(item.text("pubdate", "published", "dc:date", "issued", "updated", "modified")),
        categories=[tag.get("label") or tag.get("term") or text_of(tag) for tag in item.all("category", "dc:subject")],
        image=item.attribute("media:thumbnail", "url") or item.attribute("itunes:image", "href"),
        comments=item.text("comments"),
        enclosure=item.enclosure(base_url),
        content_base=web_address(item.attribute("content", "base"), base_url) or declared_base,
    )


class _Parts:
    """The children of a channel or an item, by their usual prefixed names. Of several names, the first found wins."""

    def __init__(self, element: Element) -> None:
        self._children: defaultdict[str, list[Element]] = defaultdict(list)
        for child in (*element, *element.iterfind("group/*")):
            name = child.get(FULL_NAME)
            self._children[_ATOM_PREFIX.sub("", name) if name else str(child.tag)].append(child)

    def all(self, *names: str) -> list[Element]:
        return [child for name in names for child in self._children.get(name, ())]

    def first(self, *names: str) -> Element | None:
        return next((child for child in self.all(*names) if len(child) or (child.text or "").strip()), None)

    def text(self, *names: str) -> str:
        return "" if (child := self.first(*names)) is None else raw_text(child).strip()

    def attribute(self, name: str, attribute: str) -> str:
        return next((child.get(attribute, "") for child in self.all(name)), "")

    def html(self, *names: str) -> str:
        if (child := self.first(*names)) is None:
            return ""
        if len(child):
            return inner_html(child)
        return text_to_html(child.text or "") if _is_text(child) else child.text or ""

    def plain(self, *names: str) -> str:
        """RSS does not say whether a title is text or HTML, so it is HTML only where it plainly is."""
        if (child := self.first(*names)) is None:
            return ""
        text = text_of(child)
        if "html" in child.get("type", "") or (child.get("type") is None and _MARKUP.search(text)):
            with suppress(TooDeepError):
                return html_to_text(inner_html(child) if len(child) else text)
        return text if child.get("type") else collapse(_ENTITY.sub(lambda entity: unescape(entity[0]), text))

    def link(self) -> str:
        pages = (link for link in self.all("link") if link.get("rel", "alternate") == "alternate")
        return self.text("link") or next((link.get("href", "") for link in pages), "")

    def authors(self, *names: str) -> list[str]:
        people = next(filter(None, map(self.all, names)), [])
        written = (
            collapse(person.findtext("name") or person.findtext("email") or person.text or "") for person in people
        )
        return [match[1] if (match := _ADDRESS_THEN_NAME.fullmatch(name[:300])) else name for name in written]

    def enclosure(self, base_url: str) -> Enclosure | None:
        links = [link for link in self.all("link") if link.get("rel") == "enclosure"]
        for file in (*self.all("enclosure"), *links, *self.all("media:content")):
            reference, length = file.get("url") or file.get("href", ""), file.get("length") or file.get("filesize", "")
            if enclosure := attachment(base_url, reference, file.get("type", ""), length):
                return enclosure
        return None


def _is_text(element: Element) -> bool:
    """RSS's descriptions are HTML. Atom's, and those of its extensions, are text unless they say otherwise."""
    is_rss = element.tag == "encoded" or (element.tag == "description" and element.get(FULL_NAME) is None)
    return not is_rss and "html" not in element.get("type", "text")
