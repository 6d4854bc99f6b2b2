"""Whatever happens to the browser costs at most a retry of the pages in it, and leaves no process behind."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress

import psutil
from scrapy import Request
from scrapy.settings import Settings

from feedspiders.network.context import FeedContext
from feedspiders.network.politeness import Politeness
from tests.browser.pages import app, names, rendered
from tests.support.news import QUICK_RETRIES, config, listing, report, stories
from tests.support.web import Reply, in_turn

ONE_PAGE = ("-s", "FEEDSPIDERS_BROWSER_PAGES=1")


def write_feeds(cli, site, count):
    site["/"] = app("load('/api')")
    for number in range(count):
        cli.write(f"configs/{number}.yml", rendered(site.url))


def requests_made(cli):
    feeds = report(cli.folder / "feeds").values()
    assert [feed["error"] for feed in feeds] == [None] * len(feeds)
    return sorted(feed["requests"] for feed in feeds)


def left_of(processes):
    """A dead process stays listed where nobody collects orphans, as in a container."""

    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    for _ in range(300):
        if not (processes := list(filter(is_alive, processes))):
            break
        psutil.wait_procs(processes, timeout=0.1)
    return processes


def test_crash_of_a_page_of_the_browser_and_of_its_driver_are_each_retried(cli, site):
    seen = []

    def kill(is_victim):
        def answer(hit):
            seen.extend(family := psutil.Process(running.process.pid).children(recursive=True))
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    if is_victim(" ".join(process.cmdline())):
                        process.kill()
            return Reply(delay=30)

        return answer

    write_feeds(cli, site, 2)
    site["/api"] = in_turn(
        kill(lambda command: "--type=renderer" in command),
        kill(lambda command: "--remote-debugging-pipe" in command and "--type=" not in command),
        kill(lambda command: "run-driver" in command),
        names("a"),
    )
    running = cli.start("feedspiders", "run", "configs", *ONE_PAGE, *QUICK_RETRIES, "-s", "RETRY_TIMES=3")

    assert running.wait().err == ""
    assert sum(requests_made(cli)) == 2 + 3
    assert seen
    assert left_of(seen) == []


def test_killed_run_takes_its_browser_with_it(cli, site):
    loading = threading.Event()
    write_feeds(cli, site, 1)
    site["/api"] = lambda hit: loading.set() or Reply(delay=30)
    running = cli.start("feedspiders", "run", "configs")
    assert loading.wait(60)
    family = psutil.Process(running.process.pid).children(recursive=True)

    running.process.kill()

    assert len(family) > 2
    assert left_of(family) == []


def test_full_service_is_waited_for_and_an_ended_session_costs_the_page_in_it_a_retry(cli, site, browserless):
    write_feeds(cli, site, 2)
    site["/api"] = in_turn(lambda hit: browserless.end_sessions() or Reply(delay=30), names("a"))
    browserless.full_for = 1

    cli("run", "configs", *ONE_PAGE, *QUICK_RETRIES, env=browserless.env)

    assert requests_made(cli) == [1, 2]
    assert len(browserless.targets) == 3


def test_page_that_ends_the_session_with_a_file_address_is_told_so_and_not_retried(cli, site, browserless):
    site["/"] = app("onload = () => load('/api')", f"<img src={(cli.folder / 'pasted.png').as_uri()}>")
    site["/api"] = lambda hit: browserless.end_sessions() or Reply(delay=30)

    done = cli("feed", cli.write("app.yml", rendered(site.url)), *QUICK_RETRIES, env=browserless.env)

    assert "as it does when a page refers to a file:// address" in done.err
    assert len(browserless.sessions) == 1


def test_feeds_share_one_session_within_the_cap_on_pages_and_close_theirs(cli, site, browserless):
    write_feeds(cli, site, 3)
    open_pages = []
    site["/api"] = lambda hit: open_pages.append(len(browserless.open_pages())) or names("a")

    cli("run", "configs", *ONE_PAGE, "-s", "FEEDSPIDERS_BROWSERLESS_REUSE=90", env=browserless.env)

    assert requests_made(cli) == open_pages == [1, 1, 1]
    assert len(browserless.sessions) == 1


def test_service_that_stays_full_fails_with_that_cause(cli, site, browserless):
    write_feeds(cli, site, 1)
    browserless.full_for = 99
    done = cli("run", "configs", "-s", "FEEDSPIDERS_LONGEST_WAIT=0.1", env=browserless.env)
    assert "Browserless connection failed (429, " in done.err


def test_old_connection_finishes_its_page_takes_no_more_and_leaves_the_next_ones_alone(cli, new_site, browserless):
    last_has_come = threading.Event()
    api = in_turn(
        lambda hit: names("a") if last_has_come.wait(20) else names(),
        names("a", delay=0.2),
        lambda hit: last_has_come.set() or names("a"),
    )
    for number in range(3):
        site = new_site()
        site["/"], site["/api"] = app("load('/api')"), api
        cli.write(f"configs/{number}.yml", rendered(site.url))
    settings = ("FEEDSPIDERS_BROWSER_PAGES=2", "FEEDSPIDERS_BROWSER_WAIT=25", "FEEDSPIDERS_BROWSERLESS_REUSE=0.1")

    cli("run", "configs", *(f"--set={setting}" for setting in settings), env=browserless.env)

    assert requests_made(cli) == [1, 1, 1]
    assert len(browserless.sessions) >= 2


def test_script_that_never_ends_times_out_and_its_page_is_closed(cli, site, new_site, browserless):
    site["/"] = app("add('a'); onload = () => { while (true); }")
    plain = new_site()
    plain["/"] = listing("b")
    cli.write("configs/hung.yml", rendered(site.url))
    cli.write("configs/plain.yml", config(plain.url))

    done = cli("run", "configs", "-s", "DOWNLOAD_TIMEOUT=2", "-s", "RETRY_TIMES=0", env=browserless.env)

    assert "timed out after 2 s" in done.err
    assert stories(cli.folder / "feeds/plain.xml") == ["b"]
    assert browserless.open_pages() == []


def test_waiting_for_a_page_of_the_browser_is_not_on_the_feeds_clock():
    settings = Settings()
    settings.setmodule("feedspiders.settings")
    feed = FeedContext.for_url("http://site.test/")
    before = feed.deadline.remaining

    @asynccontextmanager
    async def queue():
        await asyncio.sleep(0.01)
        yield feed.deadline.remaining

    async def wait():
        async with Politeness(settings).turn_at(queue, Request("http://site.test/", meta={"feed": feed})) as remaining:
            return remaining

    assert asyncio.run(wait()) == before
    assert feed.deadline.remaining < before
