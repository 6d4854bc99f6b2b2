from datetime import UTC, datetime, timedelta

import pytest

from feedspiders.output.health import FeedHealth
from feedspiders.output.status_page import render_status_page
from tests.support.chromium import open_chromium

NOW = datetime(2026, 3, 15, 12, tzinfo=UTC)
FEEDS = (
    FeedHealth("tides", "updated", 9, 2, files=("tides.xml", "tides.atom"), newest_published=NOW - timedelta(hours=3)),
    FeedHealth("ferry", "unchanged", 1, warnings=("no item has a date any more",)),
    FeedHealth("quay", "failed", title="Q" * 200, error=f"no items on https://a.test/{'x' * 200}"),
)


@pytest.fixture(scope="module")
def tab():
    with open_chromium() as browser:
        tab = browser.new_page(viewport={"width": 340, "height": 640})
        tab.clock.set_fixed_time(NOW)
        yield tab


@pytest.fixture
def show(tab, tmp_path):
    def show(feeds):
        (tmp_path / "index.html").write_bytes(render_status_page(feeds, NOW))
        tab.goto((tmp_path / "index.html").as_uri())

    return show


def shown(tab):
    return tab.locator("li:visible .name").all_text_contents()


def test_failures_come_first_and_the_page_fits_a_phone(tab, show):
    show(FEEDS)
    assert tab.inner_text("h1") == "1 of 3 feeds is failing"
    assert shown(tab) == ["quay", "ferry", "tides"]
    assert " ".join(tab.inner_text("#tides").split()) == "updated tides tides 3 hours ago 9 items 2 new RSS Atom"
    assert tab.evaluate("document.documentElement.scrollWidth") == 340


def test_feeds_are_filtered_by_words_and_by_state(tab, show):
    show(FEEDS)
    tab.fill("[type=search]", "DATE any")
    assert shown(tab) == ["ferry"]
    tab.click("label:has-text('Failing')")
    assert tab.is_visible("text=No feed matches.")
    tab.fill("[type=search]", "")
    assert shown(tab) == ["quay"]


def test_markup_in_every_field_stays_text(tab, show):
    text, script = '"><img src=x onerror=go()>\x00\ud800', "javascript:go()"
    texts = dict.fromkeys(("name", "error", "title", "newest_title"), text)
    show([FeedHealth(**texts, status="failed", link=script, newest_url=script, files=(script,), warnings=(text,))])
    assert tab.inner_text("li").count(text[:-2]) == 5
    assert tab.locator("img").count() == 0
    assert tab.eval_on_selector_all("li a", "links => links.map(link => link.protocol)") == ["file:"]
