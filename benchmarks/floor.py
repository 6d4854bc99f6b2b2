"""The floor of a bulk run: get each URL of a file, two at a time a host, and parse it."""

import asyncio
import sys
from pathlib import Path

from aiohttp import ClientSession, TCPConnector
from lxml import etree


async def parse_all(urls):
    async with ClientSession(connector=TCPConnector(limit_per_host=2), raise_for_status=True) as client:

        async def parse(url):
            etree.HTML(await (await client.get(url)).read())

        async with asyncio.TaskGroup() as group:
            for url in urls:
                group.create_task(parse(url))


asyncio.run(parse_all(Path(sys.argv[1]).read_text().splitlines()))
