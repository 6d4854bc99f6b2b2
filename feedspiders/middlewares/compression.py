"""Scrapy's decompression, quicker for gzip, and wary of a page that ends early."""

from contextlib import suppress
from typing import Any

from scrapy import Request
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response
from zlib_ng import zlib_ng

_GZIP_WINDOW = 16 + zlib_ng.MAX_WBITS


class CompressionMiddleware(HttpCompressionMiddleware):
    async def process_response(self, request: Request, response: Response, *args: Any) -> Request | Response:
        # Scrapy flags an answer that states no length. Only its gzip stream can then say that it is whole.
        may_be_cut = "partial" in response.flags and b"gzip" in (response.headers.get("Content-Encoding") or b"")
        # This comes first, because it enforces the limit on size.
        decoded: Request | Response = await super().process_response(request, response)
        if may_be_cut and response.status == 200 and not _is_whole(response.body):
            raise ResponseDataLossError
        return decoded

    async def _handle_encoding(
        self, body: bytes, content_encoding: list[bytes], max_size: int
    ) -> tuple[bytes, list[bytes]]:
        """One sound gzip stream within the limit needs one call and no thread. All else is left to Scrapy."""
        if content_encoding == [b"gzip"]:
            stream = zlib_ng.decompressobj(_GZIP_WINDOW)
            with suppress(zlib_ng.error):  # type: ignore[arg-type]  # its stub has an instance for the class
                page = stream.decompress(body, max_size)
                if stream.eof and not stream.unused_data:
                    return page, []
        return await super()._handle_encoding(body, content_encoding, max_size)


def _is_whole(body: bytes) -> bool:
    stream = zlib_ng.decompressobj(_GZIP_WINDOW)
    stream.decompress(body)
    return stream.eof
