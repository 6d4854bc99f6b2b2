"""A config with explicit selectors for the list on a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from feedspiders.authoring.fields import Example, Settings, effort_for, field_settings, items_settings
from feedspiders.authoring.paging import pagination_of
from feedspiders.listing.detect.found import Item, Source, Spot
from feedspiders.markup.css import select_elements
from feedspiders.markup.document import Document
from feedspiders.markup.images import image_source
from feedspiders.markup.tree import Element

_FIELDS = ("title", "url", "published_at", "description", "image")
_LEAST_SHARE = 0.4  # of the items; what fewer have is more likely a misreading than a field


def examples_of(items: Sequence[Item]) -> list[Example]:
    """Items that were read from a page's scripts have no elements, and give none."""
    pictures = Counter(item.image for item in items)
    # A picture that several items have is an icon or a spacer.
    return [
        Example(item.source.card, dict(_spots(item.source, with_picture=pictures[item.image] == 1)))
        for item in items
        if item.source
    ]


def selectors_for(document: Document, examples: Sequence[Example], selector: str | None = None) -> Settings | None:
    """The `selectors` section that reads the examples, with `selector` for their items if it is given."""
    least = _LEAST_SHARE * len(examples)
    names = [name for name in _FIELDS if sum(name in example.spots for example in examples) >= least]
    examples = [Example(card, {name: spots[name] for name in names if name in spots}) for card, spots in examples]
    if not (selector := selector or items_settings(document.root, examples)):
        return None
    # With `enhance`, an element's id goes into the guid, and on many sites that changes with every visit.
    section: dict[str, Any] = {"items": {"selector": selector, "enhance": False}}
    if pagination := pagination_of(document):
        section["items"]["pagination"] = pagination
    items = select_elements(document.root, selector)
    for name in names:
        spots = [spot for example in examples for spot in example.spots.get(name, ())]
        if settings := field_settings(items, spots, effort_for(name)):
            section[name] = settings
    return section


def _spots(source: Source, *, with_picture: bool) -> Iterator[tuple[str, list[Spot]]]:
    picture = _picture(source.card) if with_picture else None
    spots = source.title, _link_of_title(source), source.date, source.summary, picture
    return ((name, [spot]) for name, spot in zip(_FIELDS, spots, strict=True) if spot)


def _link_of_title(source: Source) -> Spot | None:
    """Where a card links to its page twice, the title's link is the likelier to stay."""
    if source.link is None:
        return None
    title, href = source.title.element, source.link.element.get("href")
    same = (anchor for anchor in (*title.iter("a"), *title.iterancestors("a")) if href and anchor.get("href") == href)
    return next((Spot(anchor, "href") for anchor in same), source.link)


def _picture(card: Element) -> Spot | None:
    for image in card.iter("img"):
        if address := image_source(image):
            return next((Spot(image, name) for name, value in image.items() if value.strip() == address), None)
    return None
