"""Headers go only where they belong."""

from collections.abc import Callable, Mapping
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler

from feedspiders.network.context import context_of

HeadersFor = Callable[[str], Mapping[str, str]]


class HeadersMiddleware:
    """Builds them anew for each hop, from the settings, then `meta["headers_for"](url)`, then the feed's config."""

    def __init__(self, defaults: Mapping[str, str]) -> None:
        self._defaults = defaults

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(
            {"User-Agent": crawler.settings["USER_AGENT"], **crawler.settings.getdict("DEFAULT_REQUEST_HEADERS")}
        )

    def process_request(self, request: Request) -> None:
        request.headers.clear()
        request.headers.update(self._defaults)
        extra: HeadersFor | None = request.meta.get("headers_for")
        if extra:
            request.headers.update(extra(request.url))
        request.headers.update(context_of(request).headers_for(request.url))
