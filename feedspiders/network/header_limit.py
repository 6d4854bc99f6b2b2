"""A limit on the size of an answer's headers. Twisted takes any number of them, but no line of more than 16 KiB."""

from typing import Any

from scrapy.core.downloader.handlers.http11 import _BoundedHTTP11ClientFactory, _TrackedHTTP11ClientProtocol
from twisted.python.failure import Failure
from twisted.web._newclient import HEADER, STATUS

# As in Chromium.
MAX_HEADER_BYTES = 256 * 1024


class HeadersTooLargeError(Exception):
    pass


class LimitedConnections(_BoundedHTTP11ClientFactory):
    def buildProtocol(self, addr: Any) -> _TrackedHTTP11ClientProtocol:
        connection = super().buildProtocol(addr)
        # Scrapy has no hook for the class, and swaps that of the parser in the same way.
        connection.__class__ = _Connection
        return connection


class _Connection(_TrackedHTTP11ClientProtocol):
    _header_bytes = 0

    def request(self, request: Any) -> Any:
        answer = super().request(request)
        parser: Any = self._parser
        parser.MAX_LENGTH, self._header_bytes = 2 * MAX_HEADER_BYTES, 0
        return answer

    def dataReceived(self, data: bytes) -> None:
        connection: Any = super()
        connection.dataReceived(data)
        if self._parser is not None and self._parser.state in (STATUS, HEADER):
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                connection._giveUp(Failure(HeadersTooLargeError()))
