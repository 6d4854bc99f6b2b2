"""Scrapy's HTTP handler, taking its turn, and with one set of trusted certificates for all hosts."""

from functools import cached_property
from typing import Any

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.internet._sslverify import ClientTLSOptions
from twisted.internet.ssl import platformTrust
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from feedspiders.network.header_limit import LimitedConnections
from feedspiders.network.politeness import Politeness


class HttpHandler(HTTP11DownloadHandler):
    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._politeness = Politeness.of(crawler)
        self._pool._factory = LimitedConnections
        if crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"):
            self._contextFactory = _SharedTrust(self._contextFactory)

    async def download_request(self, request: Request) -> Response:
        async with self._politeness.turn(request):
            return await super().download_request(request)


@implementer(IPolicyForHTTPS)
class _SharedTrust:
    """Scrapy loads the system's certificates anew for each connection, at about a megabyte each."""

    def __init__(self, scrapy_policy: Any) -> None:
        self._scrapy_policy = scrapy_policy

    @cached_property
    def _options(self) -> Any:
        options_class = type(self._scrapy_policy._get_cert_options())
        return options_class(trustRoot=platformTrust(), **self._scrapy_policy._get_cert_options_kwargs())

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        return ClientTLSOptions(self._options._makeTLSConnection, hostname.decode("ascii"))
