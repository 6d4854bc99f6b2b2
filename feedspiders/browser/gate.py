"""The only way out for a page in a browser that we launched: a proxy that asks the guard before it connects.

It looks a name up itself and connects to the address that it checked, so a name cannot change in between.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress

from scrapy.exceptions import DownloadConnectionRefusedError

from feedspiders.browser.destinations import addresses_of, upstream_proxy
from feedspiders.network.guard import Guard
from feedspiders.network.origins import Origin, origin_of

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_END_OF_HEAD = b"\r\n\r\n"
_LONGEST_HEAD = 256 * 1024
_ABOUT_THE_CONNECTION = re.compile(rb"\r\n(?:proxy-)?connection:[^\r]*", re.IGNORECASE)
_INTERIM = re.compile(rb"HTTP/\S+ 1")
_SECONDS_PER_ADDRESS = 4


class Gate:
    """`failures` says, by host and port, why a connection was not made: the browser learns only that it was not."""

    def __init__(self, guard: Guard, own: Origin) -> None:
        self._guard = guard
        self._own = own
        self._passages: set[asyncio.Task[None]] = set()
        self.failures: dict[tuple[str, int], Exception] = {}

    @asynccontextmanager
    async def open(self) -> AsyncIterator[str]:
        """Gives the proxy's address."""
        server = await asyncio.start_server(self._accept, "127.0.0.1", limit=_LONGEST_HEAD, port=0)
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            server.close()
            for passage in self._passages:
                passage.cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        passage = asyncio.create_task(self._pass(reader, writer))
        self._passages.add(passage)
        passage.add_done_callback(self._passages.discard)

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), ExitStack() as stack, suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
            head = await reader.readuntil(_END_OF_HEAD)
            method, url, _ = head.split(b" ", 2)
            is_tunnel = method == b"CONNECT"
            target = origin_of(f"https://{url.decode()}" if is_tunnel else url.decode())
            proxy = upstream_proxy(target)
            try:
                self._guard.check(target, self._own)
                site_reader, site_writer = await (_open(proxy.host, proxy.port) if proxy else self._connect(target))
            except Exception as error:
                self.failures[target.host, target.port] = error
                return
            stack.callback(site_writer.close)

            if proxy:
                site_writer.write(_with(head if is_tunnel else _only_one(head), proxy.authorization))
            elif is_tunnel:
                writer.write(b"HTTP/1.1 200 OK" + _END_OF_HEAD)
            else:
                site_writer.write(_only_one(head).replace(url, b"/" + url.split(b"/", 3)[3], 1))
            stack.callback(asyncio.create_task(_copy(reader, site_writer)).cancel)
            if not is_tunnel:
                while _INTERIM.match(answer := await site_reader.readuntil(_END_OF_HEAD)):
                    pass
                writer.write(_only_one(answer))
            await _copy(site_reader, writer)

    async def _connect(self, target: Origin) -> Streams:
        *earlier, last = await addresses_of(target.host, self._guard)
        for address in earlier:
            with suppress(OSError):
                return await asyncio.wait_for(_open(address, target.port), _SECONDS_PER_ADDRESS)
        try:
            return await _open(last, target.port)
        except ConnectionRefusedError as error:
            raise DownloadConnectionRefusedError from error


async def _open(host: str, port: int) -> Streams:
    return await asyncio.open_connection(host, port, limit=_LONGEST_HEAD)


def _only_one(head: bytes) -> bytes:
    """A browser would send its next request down the same connection, whatever host that is for."""
    return _with(_ABOUT_THE_CONNECTION.sub(b"", head), "Connection: close")


def _with(head: bytes, header: str | None) -> bytes:
    return head[:-2] + header.encode() + _END_OF_HEAD if header else head


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with closing(sink), suppress(OSError):
        while chunk := await source.read(2**16):
            sink.write(chunk)
            await sink.drain()
