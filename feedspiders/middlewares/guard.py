"""No request to a private address."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError

from feedspiders.network.context import context_of
from feedspiders.network.errors import RefusedError
from feedspiders.network.guard import Guard, refusal
from feedspiders.network.origins import origin_of
from feedspiders.network.resolver import refused_names


class GuardMiddleware:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Guard(crawler.settings))

    def process_request(self, request: Request) -> None:
        target = origin_of(request.url)
        if target.scheme not in ("http", "https"):
            raise RefusedError("refused: only http and https addresses are fetched.")
        self._guard.check(target, context_of(request).origin)

    def process_exception(self, request: Request, exception: Exception) -> None:
        if isinstance(exception, CannotResolveHostError) and (host := origin_of(request.url).host) in refused_names:
            raise refusal(host, refused_names[host])
