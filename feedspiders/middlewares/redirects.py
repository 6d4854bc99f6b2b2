"""`request.max_redirects`, for HTTP redirects and meta refreshes together."""

import re
from typing import Any

from scrapy import Request
from scrapy.downloadermiddlewares import redirect
from scrapy.http import Response

from feedspiders.network.context import context_of
from feedspiders.network.errors import FetchError

# A pattern that opens with a character of one case only, like this hyphen, is found many times faster.
_REFRESH = re.compile(rb"""-(?i:equiv\s*=\s*["']?refresh)""")
_LONGEST_HEAD = 32 * 1024


def too_many_redirects(limit: int) -> FetchError:
    return FetchError(f"redirects more often than `request.max_redirects` ({limit}) allows.")


class _Limited(redirect.BaseRedirectMiddleware):
    def _spider_opened(self) -> None:
        """Scrapy would warn that no middleware sets a Referer, which is as we want it."""

    def _redirect(self, redirected: Request, request: Request, reason: str | int) -> Request:
        limit = context_of(request).config.request.max_redirects
        if request.meta.get("redirect_times", 0) >= limit:
            raise too_many_redirects(limit)
        return super()._redirect(redirected, request, reason)


class RedirectMiddleware(_Limited, redirect.RedirectMiddleware):
    def process_response(self, request: Request, response: Response, *args: Any) -> Request | Response:
        try:
            followed: Request | Response = super().process_response(request, response)
        except ValueError as error:
            raise FetchError(f"redirects to something that is not an address ({error}).") from error
        return followed


class MetaRefreshMiddleware(_Limited, redirect.MetaRefreshMiddleware):
    def process_response(self, request: Request, response: Response, *args: Any) -> Request | Response:
        # Scrapy would decode and search every page, and follow an error page's way home.
        if response.status >= 300 or not _REFRESH.search(response.body, 0, _LONGEST_HEAD):
            return response
        followed: Request | Response = super().process_response(request, response)
        return followed
