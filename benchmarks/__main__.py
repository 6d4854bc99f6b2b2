"""`python -m benchmarks`: bulk runs, full text and start-up."""

import argparse
import json
import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks import pages
from benchmarks.measure import compare
from benchmarks.server import serving

FEEDSPIDERS = [sys.executable, "-m", "feedspiders"]
SCRAPY = [sys.executable, "-m", "scrapy"]
EMPTY_SPIDER = "import scrapy\n\nclass Empty(scrapy.Spider):\n    name = 'empty'\n"


def listings(folder, feeds, rounds):
    bulk(folder, feeds, rounds, items=30, full_text=False)


def full_text(folder, feeds, rounds):
    bulk(folder, max(1, feeds // 5), rounds, items=10, full_text=True)


def bulk(folder, feeds, rounds, *, items, full_text):
    articles = {f"/{n}": [f"/{n}/{item}" for item in range(items) if full_text] for n in range(feeds)}
    site = {path: pages.listing(path, items) for path in articles}
    site |= {path: pages.article(path, 20) for paths in articles.values() for path in paths}
    run = [*FEEDSPIDERS, "run", "configs", "--out", "run/feeds", "--state", "run/state"]
    commands = {
        "floor: download and parse": [sys.executable, Path(__file__).with_name("floor.py"), "urls"],
        "first run": run,
        "again, nothing changed": run,
    }
    with serving(site) as hosts:
        homes = list(zip(cycle(hosts), articles))
        for host, path in homes:
            write_config(folder / f"configs{path}.yml", host + path, full_text=full_text)
        (folder / "urls").write_text("\n".join(host + url for host, path in homes for url in (path, *articles[path])))
        title = f"{feeds} feeds of {items} {'articles' if full_text else 'items'}"
        compare(title, commands, folder, rounds, lambda: shutil.rmtree(folder / "run", ignore_errors=True))
    mark = "<content:encoded>" if full_text else "<item>"
    built = sum(feed.read_text().count(mark) for feed in folder.glob("run/feeds/[0-9]*.xml"))
    print(f"  {built} of {feeds * items} built")


def start_up(folder, _feeds, rounds):
    (folder / "empty.py").write_text(EMPTY_SPIDER)
    commands = {
        "floor: an empty Scrapy spider": [*SCRAPY, "runspider", "--nolog", "-s", "TELNETCONSOLE_ENABLED=0", "empty.py"],
        "feedspiders feed, 10 items": [*FEEDSPIDERS, "feed", "x.yml"],
        "feedspiders validate": [*FEEDSPIDERS, "validate", "x.yml"],
        "feedspiders --help": [*FEEDSPIDERS, "--help"],
    }
    with serving({"/": pages.listing("", 10)}) as hosts:
        write_config(folder / "x.yml", hosts[0])
        compare("start-up", commands, folder, 3 * rounds)


def write_config(path, url, **keys):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"channel": {"url": url}, "selectors": pages.SELECTORS, **keys}))


def main():
    workloads = {"listings": listings, "full-text": full_text, "start-up": start_up}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=workloads)
    parser.add_argument("--feeds", type=int, default=500, help="full-text has a fifth as many")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else workloads:
        with tempfile.TemporaryDirectory() as folder:
            workloads[name](Path(folder), arguments.feeds, arguments.rounds)


if __name__ == "__main__":
    main()
