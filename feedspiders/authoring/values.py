"""Where in its card each of an item's known values is written."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from feedspiders.authoring.texts import Texts, comparable
from feedspiders.items import Entry
from feedspiders.listing.context import PageContext
from feedspiders.listing.detect.found import Spot
from feedspiders.markup.text import UNSEEN_TAGS, text_of
from feedspiders.markup.tree import Element, html_to_text
from feedspiders.markup.urls import link_key, web_address

FIELDS = ("title", "url", "description", "published_at", "author", "image", "comments", "enclosure", "categories")

_ADDRESS_FIELDS = frozenset({"url", "image", "comments", "enclosure"})
_TEXT_ATTRIBUTES = ("title", "aria-label", "content", "alt")
_MAX_ELEMENTS, _MAX_DATE_LENGTH = 400, 80

Value = str | datetime | frozenset[str] | None


def value_of(entry: Entry, field: str) -> Value:
    """A field of an entry, in the form in which two readings of it are compared. What is empty is None."""
    match field:
        case "published_at":
            return entry.published
        case "categories":
            return frozenset(map(comparable, entry.categories)) or None
        case "description":
            return comparable(html_to_text(entry.summary or "")) or None
        case "enclosure":
            address = entry.enclosure.url if entry.enclosure else entry.image
            return address and link_key(address)
    text: str = getattr(entry, field) or ""
    return (link_key(text) if field in _ADDRESS_FIELDS else comparable(text)) or None


def spots_of(card: Element, entry: Entry, context: PageContext, texts: Texts) -> dict[str, list[Spot]]:
    """For each field that the card shows, every place where it does, the likeliest first."""
    parts = [part for part in islice(card.iter(), _MAX_ELEMENTS) if part.tag not in UNSEEN_TAGS]
    spots = {}
    for field in FIELDS:
        value = value_of(entry, field)
        if isinstance(value, datetime):
            spots[field] = [spot for spot, text in _short_values(parts) if context.dates.read(text) == value]
        elif isinstance(value, frozenset):
            spots[field] = [spot for name in sorted(value) for spot in _saying(parts, name, texts)[:1]]
        elif value and field in _ADDRESS_FIELDS:
            spots[field] = list(_leading_to(parts, value, context.base_url))
        elif value:
            spots[field] = _saying(parts, value, texts) or _nearly_saying(parts, value, texts)
    return {field: found for field, found in spots.items() if found}


def _saying(parts: list[Element], value: str, texts: Texts) -> list[Spot]:
    saying = [part for part in parts if texts.of(part) == value]
    innermost = [Spot(part) for part in saying if not any(texts.of(child) == value for child in part)]
    labels = (
        Spot(part, name) for part in parts for name in _TEXT_ATTRIBUTES if comparable(part.get(name, "")) == value
    )
    return innermost or list(labels)


def _nearly_saying(parts: list[Element], value: str, texts: Texts) -> list[Spot]:
    """Post-processors cut a text or add to it, and a redesign may shorten it."""
    near = [part for part in parts if (text := texts.of(part)) and (text in value or value in text)]
    lengths = {part: sorted((len(texts.of(part)), len(value))) for part in near}
    shares = {part: shorter / longer for part, (shorter, longer) in lengths.items() if 3 * shorter >= longer}
    return [Spot(max(reversed(shares), key=shares.__getitem__))] if shares else []


def _leading_to(parts: list[Element], key: str, base_url: str) -> Iterator[Spot]:
    # The link with the most words is the title's.
    for part in sorted(parts, key=lambda part: (part.tag != "a", -len(text_of(part)) if part.tag == "a" else 0)):
        for name, written in (*part.items(), *(() if len(part) else [(None, part.text or "")])):
            if (name == "href" or "/" in written) and link_key(web_address(written, base_url) or "") == key:
                yield Spot(part, name)


def _short_values(parts: list[Element]) -> Iterator[tuple[Spot, str]]:
    written = [(Spot(part, name), text) for part in parts for name, text in part.items() if name not in ("href", "src")]
    shown = [(Spot(part), text_of(part)) for part in reversed(parts)]
    return (pair for pair in (*written, *shown) if len(pair[1]) <= _MAX_DATE_LENGTH and any(map(str.isdigit, pair[1])))
