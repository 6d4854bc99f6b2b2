from datetime import UTC, datetime

import pytest

from feedspiders.config.load import config_from_mapping
from feedspiders.listing.read import read_listing
from feedspiders.markup.page import Page


@pytest.fixture
def auto():
    """Reads a page under `auto_source`."""

    def read(body, url="https://site.test/news/", settings=True, *, is_follow_up=False, at=None, **more):
        config = config_from_mapping({"channel": {"url": url}, "auto_source": settings, **more})
        now = datetime(2026, 6, 1, tzinfo=UTC)
        return read_listing(config, Page(at or url, body.encode()), now, is_follow_up=is_follow_up)

    return read
