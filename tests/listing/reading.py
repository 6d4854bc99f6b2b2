from datetime import UTC, datetime

from feedspiders.config.load import config_from_mapping
from feedspiders.listing.read import read_listing
from feedspiders.markup.page import Page

NOW = datetime(2026, 6, 15, 12, tzinfo=UTC)
URL = "http://site.test/news"
LINK = {"selector": "a", "extractor": "href"}


def read(body, selectors=None, *, channel=None, headers=None, page_number=1):
    """The kind of page is told from how it opens."""
    config = config_from_mapping({"channel": {"url": URL} | (channel or {}), "selectors": selectors})
    return read_listing(config, Page(config.channel.url, body.encode(), headers or {}), NOW, page_number=page_number)


def entries(body, items="li", *, enhance=False, **fields):
    return read(body, {"items": {"selector": items, "enhance": enhance}, **fields}).entries


def entry(inside, **fields):
    """The entry made from one item with this content."""
    (only,) = entries(f"<article>{inside}</article>", "article", **fields)
    return only
