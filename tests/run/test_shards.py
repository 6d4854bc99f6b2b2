from itertools import count

import pytest

from feedspiders.run.shards import Shard
from tests.support.news import config, entries, listing, report

ONE, TWO = Shard(1, 2), Shard(2, 2)


def first_of(shard, pattern):
    return next(name for name in map(pattern.format, count()) if shard.has(name))


@pytest.fixture
def run(cli, site):
    """Runs shards, each with a state of its own, and gives each feed's status."""
    site["*"] = listing("a")
    cli.env["http_proxy"] = site.url

    def run(*shards):
        for shard in shards:
            cli("run", "configs", "--shard", shard, "--state", f"{shard[0]}.db")
        return {name: row["status"] for name, row in report(cli.folder / "feeds").items()}

    return run


def test_added_shard_takes_its_share_and_moves_no_other_site():
    def owners(shards):
        return [[n for n in range(1, shards + 1) if Shard(n, shards).has(f"{site}.test")] for site in range(400)]

    moved = [after for before, after in zip(owners(3), owners(4), strict=True) if before != after]

    assert 70 < len(moved) < 130
    assert all(owner == [4] for owner in moved)


def test_config_that_breaks_stays_with_the_shard_that_has_its_feed(cli, run):
    name, good = first_of(TWO, "news{}"), config(f"http://{first_of(ONE, '{}.invalid')}/")
    cli.write(f"configs/{name}.yml", good)
    run("1/2")

    cli.write(f"configs/{name}.yml", "channel: [")
    assert run("1/2", "2/2") == {name: "failed"}
    assert f"{name}.xml" in (cli.folder / "feeds/feeds.opml").read_text()

    cli.write(f"configs/{name}.yml", good)
    assert run("1/2") == {name: "unchanged"}
    assert [item.title for item in entries(cli.folder / "feeds/status.xml")] == [f"{name} recovered", f"{name} broke"]


def test_report_stays_whole_and_current_when_shards_change_or_one_feed_is_run(cli, run):
    cli.write("configs/one.yml", config(f"http://{first_of(ONE, '{}.invalid')}/"))
    two = cli.write("configs/two.yml", config(f"http://{first_of(TWO, '{}.invalid')}/"))
    run("1/2", "2/2")

    cli.scrapy("crawl", "feed", "-a", "config=configs/one.yml", "-a", "state=1.db")
    assert run() == {"one": "unchanged", "two": "updated"}

    run("1/1")
    two.unlink()
    assert set(run("1/1")) == {"one"}
