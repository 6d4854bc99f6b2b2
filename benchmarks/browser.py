"""`python -m benchmarks.browser`: script-built pages, by feedspiders and by html2rss's method.

That method connects for each page and waits for the network to be idle. Both use the Browserless that
BROWSERLESS_IO_WEBSOCKET_URL names. With none, a Chromium is launched for each connection, as Browserless does it.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
from playwright.async_api import async_playwright
from scrapy.settings import Settings

from benchmarks import pages
from benchmarks.__main__ import FEEDSPIDERS, write_config
from benchmarks.server import serving
from feedspiders.browser import chromium
from feedspiders.browser.endpoint import URL_VARIABLE, Endpoint

ITEMS = 30
SITE = {
    "/": "<!DOCTYPE html><title>App</title><body><script defer src=/app.js></script>",
    "/app.js": "fetch('/api').then(answer => answer.text()).then(html => document.body.innerHTML = html)",
    "/favicon.ico": "",
    "/api": pages.listing("", ITEMS),
}


async def as_html2rss(urls, at_once):
    """The number of items on the pages. No feed is built, which is to this side's advantage."""
    places = asyncio.Semaphore(at_once)

    async def connect(browsers):
        if os.environ.get(URL_VARIABLE):
            endpoint = Endpoint.from_environment(Settings({"FEEDSPIDERS_BROWSERLESS_DEFAULT": "ws://127.0.0.1:3000"}))
            return await browsers.connect_over_cdp(endpoint.url)
        return await browsers.launch(**chromium.launch_options(os.environ[chromium.SETTING]))

    async def block_what_html2rss_blocks(route):
        is_blocked = route.request.resource_type in ("stylesheet", "image", "media", "font")
        await (route.abort() if is_blocked else route.continue_())

    async def count_items(browsers, url):
        async with places, await connect(browsers) as browser:
            page = await browser.new_page(proxy={"server": chromium.DEAD_END, "bypass": "<-loopback>,127.0.1.0/24"})
            await page.route("**", block_what_html2rss_blocks)
            await page.goto(url, wait_until="networkidle")
            return (await page.content()).count("<article")

    async with async_playwright() as playwright:
        return sum(await asyncio.gather(*(count_items(playwright.chromium, url) for url in urls)))


def by_feedspiders(urls, at_once, folder):
    """The number of items in the feeds, and the megabytes in use, once a second."""
    for number, url in enumerate(urls):
        write_config(folder / f"configs/{number}.yml", url, strategy="browserless")
    command = [*FEEDSPIDERS, "run", "configs", "--state", "state", "-s", f"FEEDSPIDERS_BROWSER_PAGES={at_once}"]
    megabytes = []
    with psutil.Popen(command, cwd=folder, env=os.environ | {"no_proxy": "*"}) as run:
        while psutil.wait_procs([run], timeout=1)[1]:
            megabytes.append(sum(map(_share_of_memory, [run, *run.children(recursive=True)])) / 2**20)
    return sum(feed["items"] for feed in json.loads((folder / "feeds/report.json").read_text())["feeds"]), megabytes


def _share_of_memory(process):
    with suppress(psutil.Error):
        memory = process.memory_full_info()
        return getattr(memory, "pss", memory.uss)
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=50)
    parser.add_argument("--at-once", type=int, default=4)
    arguments = parser.parse_args()
    os.environ.setdefault(chromium.SETTING, chromium.installed() or "chromium")
    with serving(SITE) as hosts, tempfile.TemporaryDirectory() as folder:
        urls = [f"{host}/" for host in islice(cycle(hosts), arguments.pages)]
        started = time.monotonic()
        their_items = asyncio.run(as_html2rss(urls, arguments.at_once))
        theirs = time.monotonic() - started
        our_items, megabytes = by_feedspiders(urls, arguments.at_once, Path(folder))
        ours = time.monotonic() - started - theirs

    print(f"\n{f'{len(urls)} script-built pages, {arguments.at_once} at once':<36}{'wall s':>8}{'items':>8}")
    print(f"  {'html2rss’s method':<34}{theirs:8.1f}{their_items:8}")
    print(f"  {'feedspiders run':<34}{ours:8.1f}{our_items:8}   {theirs / ours:.1f} times as fast")
    fifths = (megabytes[len(megabytes) * n // 5 : len(megabytes) * (n + 1) // 5] for n in range(5))
    print("  its MB in each fifth of the run:", *(f"{median(fifth):.0f}" for fifth in fifths if fifth))
    sys.exit(not their_items == our_items == len(urls) * ITEMS)


if __name__ == "__main__":
    main()
