from datetime import timedelta

import pytest

from tests.support.news import config, entries, listing, report, stories
from tests.support.web import Reply, redirect


@pytest.fixture
def run(cli, site):
    """Shows the page, runs the config a day after the last run, and gives the feed's row of the report."""

    def run(page=None, *args, **keys):
        if page is not None:
            site["/"] = page
        cli.write("configs/news.yml", config(site.url, **keys))
        cli.clock += timedelta(days=1)
        cli("run", "configs", *args)
        return report(cli.folder / "feeds")["news"]

    return run


@pytest.fixture
def feed(cli):
    return cli.folder / "feeds/news.xml"


def identities(feed):
    return {entry.title: (entry.id, entry.published) for entry in entries(feed)}


def test_items_keep_their_first_guid_and_date_and_outlast_the_page(run, feed):
    def numbered(*names):
        articles = (
            f'<article id="p{n}"><a href="/{s}?utm_term={n}">Story {s}</a></article>' for n, s in enumerate(names)
        )
        return listing(*articles)

    run(numbered("b", "a"), items={"enhance": True})
    first = identities(feed)
    row = run(numbered("c", "b"), items={"enhance": True})

    assert stories(feed) == ["c", "b", "a"]
    assert first.items() < identities(feed).items()
    assert identities(feed)["Story c"][1] != first["Story b"][1]
    assert (row["status"], row["items"], row["new_items"], row["requests"]) == ("updated", 3, 1, 1)


def test_item_that_dropped_out_returns_as_it_was_for_a_year(cli, run, feed):
    short = {"history": {"max_items": 1}}
    run(listing("a", "b"), **short)
    first = identities(feed)
    assert len(first) == 2
    run(listing("c"), **short)
    assert stories(feed) == ["c"]

    cli.clock += timedelta(days=360)
    assert run(listing("a"), **short)["new_items"] == 0
    assert identities(feed)["Story a"] == first["Story a"]
    cli.clock += timedelta(days=10)
    run(listing("a"), **short)
    assert run(listing("b"), **short)["new_items"] == 1


def test_edit_drops_only_what_it_rejects_or_no_longer_selects(run, feed):
    run(listing("old", "rejected"))
    page = listing("kept", '<article class="ad"><a href="/ad">Story ad</a></article>')
    run(page)
    before = identities(feed)

    row = run(page, items={"selector": "article:not(.ad)"}, filter={"exclude": {"title": "rejected"}})

    assert stories(feed) == ["kept", "old"]
    assert identities(feed).items() < before.items()
    assert (row["status"], row["new_items"]) == ("updated", 0)


def test_edit_drops_what_it_no_longer_selects_though_that_has_no_link(run, feed):
    run(listing("<article><a>Story old</a></article>", "<article class=ad><a>Story ad</a></article>"))
    page = listing("<article><a>Story kept</a></article>", "<article class=ad><a>Story ad</a></article>")

    run(page, items={"selector": "article:not(.ad)"})

    assert stories(feed) == ["kept", "old"]


def test_item_with_no_link_and_a_passing_id_returns_as_it_was(run, feed):
    keys = {"items": {"enhance": True}, "history": {"max_items": 1}}
    run(listing("<article id=x1><a>Story a</a></article>"), **keys)
    first = identities(feed)
    run(listing("<article id=x1><a>Story b</a></article>"), **keys)

    assert run(listing("<article id=x2><a>Story a</a></article>"), **keys)["new_items"] == 0
    assert identities(feed) == first


@pytest.mark.parametrize(
    ("validator", "condition"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")]
)
def test_unchanged_page_is_not_downloaded_nor_its_file_rewritten(run, site, feed, validator, condition):
    value = "Mon, 04 Jan 2027 10:00:00 GMT"
    site["/news"] = lambda hit: (
        Reply(status=304) if hit.headers[condition] == value else Reply(listing("a"), headers={validator: value})
    )
    run(redirect("/news"))
    written = feed.stat().st_mtime_ns

    assert run(None, "--force")["status"] == "unchanged"
    assert [hit.headers[condition] for hit in site.hits] == [None, None, None, value]
    assert feed.stat().st_mtime_ns == written


def test_unchanged_page_is_not_read_again(cli, site, feed):
    site["/"] = listing("a")
    cli.write("configs/news.yml", config(site.url))
    cli("run", "configs")

    again = cli("run", "configs", "--verbose")
    site["/"] = listing("b")
    changed = cli("run", "configs", "--verbose")

    assert f"Reading {site.url}" in changed.err
    assert f"Reading {site.url}" not in again.err


def test_page_that_changes_around_the_same_items_leaves_the_file_alone(run, feed):
    run(listing("a", after="<p>12:00</p>"))
    written = feed.stat().st_mtime_ns

    assert run(listing("a", after="<p>12:05</p>"))["status"] == "unchanged"
    assert feed.stat().st_mtime_ns == written


@pytest.mark.parametrize(("page", "keys"), [(None, {}), (Reply(status=404), {}), (None, {"schedule": {"every": "7d"}})])
def test_deleted_file_comes_back_whether_the_feed_is_unchanged_failing_or_not_due(run, feed, page, keys):
    run(listing("a"), **keys)
    content = feed.read_bytes()
    feed.unlink()

    run(page, **keys)

    assert feed.read_bytes() == content


def test_change_on_one_page_of_several_keeps_the_others_items_on_the_page(run, site, feed):
    keys = {"items": {"pagination": {"max_pages": 2}}, "history": {"max_items": 1}}
    site["/2"] = listing("b")
    run(listing("a", after='<a rel="next" href="/2">next</a>'), **keys)
    site["/2"] = listing("c", "b")

    run(None, **keys)

    assert stories(feed) == ["a", "c", "b"]


def test_schedule_skips_a_feed_until_it_is_nearly_due(cli, site):
    site["/"] = listing("a")
    cli.write("configs/every.yml", config(site.url, schedule={"every": "1h"}))
    cli.write("configs/ttl.yml", config(site.url, channel={"ttl": 600}))

    def statuses(minutes, *args):
        cli.clock = timedelta(minutes=minutes)
        cli("run", "configs", *args)
        return [feed["status"] for feed in report(cli.folder / "feeds").values()]

    assert statuses(0) == ["updated", "updated"]
    assert statuses(30) == ["skipped", "unchanged"]
    assert statuses(58) == ["unchanged", "unchanged"]
    assert statuses(59, "--force") == ["unchanged", "unchanged"]


def test_single_crawl_publishes_as_the_bulk_run_does(cli, site, run, feed):
    run(listing("a"), "--format", "atom", "--base-url", "https://feeds.test/")
    site["/"] = listing("b")

    cli.scrapy("crawl", "feed", "-a", "config=configs/news.yml")

    assert stories(feed.with_suffix(".atom")) == ["b", "a"]
    assert "https://feeds.test/news.atom" in feed.with_name("feeds.opml").read_text()


@pytest.mark.parametrize("keys", [{}, {"schedule": {"every": "7d"}}])
def test_formats_and_base_url_apply_to_a_feed_that_is_unchanged_or_not_due(run, feed, keys):
    run(listing("a"), **keys)

    formats = ("--format", "rss", "--format", "atom", "--format", "jsonfeed")
    run(None, *formats, "--base-url", "https://feeds.test/", **keys)

    assert "https://feeds.test/news.xml" in feed.read_text()
    assert "https://feeds.test/news.xml" in feed.with_name("feeds.opml").read_text()
    assert stories(feed.with_suffix(".atom")) == ["a"]
    assert "https://feeds.test/news.json" in feed.with_suffix(".json").read_text()


def test_session_in_the_links_makes_no_item_new(cli, site):
    cli.write("configs/news.yml", config(site.url))
    for session in "ab":
        site["/"] = listing(*(f'<article><a href="/t?n={n}&sid={session * 32}">Story {n}</a></article>' for n in "12"))
        cli("run", "configs")

    assert stories(cli.folder / "feeds/news.xml") == ["1", "2"]


def test_listing_that_moves_with_its_links_keeps_its_items(cli, site):
    cli.write("configs/news.yml", config(f"{site.url}/old/"))
    site["*"] = listing('<article><a href="a">Story a</a></article>')
    cli("run", "configs")
    site["/old/"] = Reply(status=301, headers={"Location": "/new/"})
    cli("run", "configs")

    assert [entry.link for entry in entries(cli.folder / "feeds/news.xml")] == [f"{site.url}/new/a"]


def test_episodes_with_no_ids_and_one_link_are_each_an_item(cli, site):
    cli.write("configs/show.yml", f"channel: {{url: {site.url}}}")
    guids = []
    for numbers in ("1", "21", "32"):
        item = "<item><title>{0}</title><link>/show</link><enclosure url='/{0}.mp3'/></item>"
        site["/"] = Reply(
            f"<rss><channel>{''.join(map(item.format, numbers))}</channel></rss>", content_type="text/xml"
        )
        cli("run", "configs")
        guids.append([entry.id for entry in entries(cli.folder / "feeds/show.xml")])

    assert stories(cli.folder / "feeds/show.xml") == ["3", "2", "1"]
    assert guids[2][1:] == guids[1]
    assert guids[1][1:] == guids[0]
