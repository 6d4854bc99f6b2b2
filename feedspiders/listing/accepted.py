"""A listing's page, less the entries that its config's filter rejects."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from feedspiders.config.model import FeedConfig
from feedspiders.listing.read import Listing, read_listing
from feedspiders.markup.page import Page


def read_accepted(config: FeedConfig, page: Page, now: datetime, **options: Any) -> Listing:
    """`read_listing` and the filter in one call, so that a worker bears the cost of both."""
    listing = read_listing(config, page, now, **options)
    return replace(listing, entries=tuple(filter(config.filter.accepts, listing.entries)))
