"""`enhance`: filling the fields that a config leaves out from the item's own markup, by html2rss's rules."""

from collections.abc import Set

from feedspiders.listing.context import PageContext
from feedspiders.listing.enhance.card import Card
from feedspiders.listing.enhance.categories import categories_in
from feedspiders.listing.enhance.details import Details
from feedspiders.listing.enhance.media import enclosures_in, image_in
from feedspiders.listing.entries import RawItem
from feedspiders.markup.tree import Element


def enhance(item: RawItem, element: Element, missing: Set[str], context: PageContext) -> None:
    """Set the `missing` fields of `item`, and look for no others."""
    card = Card(element, context)
    if "title" in missing:
        item.title = card.title
    if "url" in missing:
        item.url = card.url
    if "id" in missing and item.guid_source is None:
        item.id = card.id
    if "image" in missing:
        item.image = image_in(element, context.base_url)
    if "enclosure" in missing:
        item.enclosures = enclosures_in(element, context.base_url)
    if missing.isdisjoint(("description", "published_at", "categories")):
        return
    details = Details.of(card, context)
    if "description" in missing:
        item.description = details.description
        item.description_is_html = context.document.kind != "html"
    if "published_at" in missing:
        item.published = details.date
    if "categories" in missing:
        item.categories = [name for name in categories_in(details.element, context) if name != item.title]
