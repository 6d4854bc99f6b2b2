"""A page's links, sorted into groups that one piece of a template could have written."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from feedspiders.listing.detect.names import first_class
from feedspiders.listing.detect.places import Places
from feedspiders.markup.document import Document
from feedspiders.markup.text import HEADINGS, raw_text
from feedspiders.markup.tree import Element
from feedspiders.markup.urls import link_key, web_address

_MAX_COLUMNS = 20
_MAX_DEPTH = 150  # a card is read whole, so cards inside cards multiply the work
# A version number after `/tag/` is a release.
TAXONOMY = re.compile(
    r"/(?:tags?|tagged|categor(?:y|ies|ie|ia)|kategorie|labels?|authors?|autor|auteur|users?|u|members?|profiles?|page)"
    r"/(?!v?\d+\.\d)[^/]+/?$|\?(?:tag|cat|category|author|paged?)=[^&]*$|/(?:member|memberlist|profile)\.php"
    r"|/20\d\d/[01]\d/?$",
    re.IGNORECASE,
)
_TAXONOMY_RELATIONS = frozenset({"tag", "category", "author", "next", "prev"})


class Link(NamedTuple):
    position: int
    anchor: Element
    url: str
    key: str
    heading: Element | None
    """The heading around the anchor, or in it."""
    is_taxonomy: bool
    """It leads to a tag, a person, a month's archive or another page of the list."""


def page_links(document: Document, places: Places) -> list[Link]:
    """The links to other web pages, in document order."""
    own = link_key(document.page.url).partition("#")[0]
    targets: dict[str, tuple[str, str] | None] = {}
    links: list[Link] = []
    for anchor in document.root.iter("a"):
        href = anchor.get("href")
        if not href or href[0] == "#":
            continue
        if href not in targets:
            targets[href] = _target(document.base_url, href, own)
        if (target := targets[href]) and (place := places.of(anchor)).depth <= _MAX_DEPTH:
            heading = place.heading
            if heading is None and len(anchor):
                heading = min(anchor.iter(HEADINGS), key=lambda inner: str(inner.tag), default=None)
            links.append(Link(len(links), anchor, *target, heading, _is_taxonomy(anchor, href)))
    return links


def alike_links(links: list[Link], places: Places) -> Iterator[list[Link]]:
    """Links that have the same tags above them and the same names around them."""
    alike: defaultdict[Hashable, list[Link]] = defaultdict(list)
    for link in links:
        alike[_signature(link, places)].append(link)
    return map(_one_to_a_line, alike.values())


def _target(base_url: str, href: str, own: str) -> tuple[str, str] | None:
    url = web_address(href, base_url)
    if not url or "{{" in href or "${" in href:
        return None
    key = link_key(url)
    return None if key.partition("#")[0] == own else (url, key)


def _is_taxonomy(anchor: Element, href: str) -> bool:
    return bool(TAXONOMY.search(href)) or not _TAXONOMY_RELATIONS.isdisjoint(anchor.get("rel", "").split())


def _signature(link: Link, places: Places) -> Hashable:
    anchor = link.anchor
    parent = next(anchor.iterancestors())
    column = len(list(islice(parent.itersiblings(preceding=True), _MAX_COLUMNS))) if parent.tag == "td" else 0
    has_text = bool(raw_text(anchor).strip())
    kind = has_text, link.heading is None, link.is_taxonomy
    return places.of(anchor).path, first_class(anchor), first_class(parent), column, kind


def _one_to_a_line(links: list[Link]) -> list[Link]:
    """Of plain links that share their parent on line after line ("TITLE by NAME"), keep the longest of each."""
    lines: defaultdict[Element | None, list[Link]] = defaultdict(list)
    for link in links:
        lines[link.anchor.getparent()].append(link)
    if not 1 < max(map(len, lines.values())) <= len(lines) or any(len(link.anchor) for link in links):
        return links
    return [max(line, key=lambda link: len(link.anchor.text or "")) for line in lines.values()]
