from datetime import UTC, datetime

import pytest

from feedspiders.config.load import config_from_mapping
from feedspiders.listing.context import PageContext
from feedspiders.listing.read import read_document
from feedspiders.markup.document import parse
from feedspiders.markup.page import Page

NOW = datetime(2026, 6, 1, tzinfo=UTC)


@pytest.fixture
def context_for():
    """A page under a `selectors` section, or with none under `auto_source`."""

    def make(body, selectors=None, url="https://site.test/news/"):
        source = {"selectors": selectors} if selectors else {"auto_source": True}
        return PageContext(
            config_from_mapping({"channel": {"url": url}, **source}), parse(Page(url, body.encode())), NOW
        )

    return make


@pytest.fixture
def read(context_for):
    def entries(body, selectors=None):
        context = context_for(body, selectors)
        return read_document(context.config, context.document, NOW).entries

    return entries
