"""A compressed page that ends early is a cut connection, not a short page."""

import zlib
from typing import Any

from scrapy import Request
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response

_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class CompressionMiddleware(HttpCompressionMiddleware):
    async def process_response(self, request: Request, response: Response, *args: Any) -> Request | Response:
        # Scrapy flags an answer that states no length. Only its gzip stream can then say that it is whole.
        may_be_cut = "partial" in response.flags and b"gzip" in (response.headers.get("Content-Encoding") or b"")
        # This comes first, because it enforces the limit on size.
        decoded: Request | Response = await super().process_response(request, response)
        if may_be_cut and response.status == 200 and not _is_whole(response.body):
            raise ResponseDataLossError
        return decoded


def _is_whole(body: bytes) -> bool:
    stream = zlib.decompressobj(_GZIP_WINDOW)
    stream.decompress(body)
    return stream.eof
