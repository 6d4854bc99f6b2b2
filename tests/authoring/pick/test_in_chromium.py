from pathlib import Path

import pytest
from playwright.sync_api import expect

from feedspiders.demo.pages import build_site
from feedspiders.markup.page import Page
from tests.support.chromium import open_chromium
from tests.support.web import Reply

DEMO = "https://lantern.test"
ROWS = "".join(f'<tr class="row"><td><a href="/story/{n}">Harbour story number {n} of the week</a>' for n in range(4))

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def tab():
    with open_chromium() as browser:
        yield browser.new_page(viewport={"width": 1300, "height": 900})


def demo_page(url):
    resource = build_site(DEMO)[url.removeprefix(DEMO)]
    return Page(url, resource.text.encode(), {"content-type": resource.media_type})


class Picker:
    def __init__(self, tab, address):
        self.tab = tab
        self.page, self.preview = tab.frame_locator("#page"), tab.frame_locator("#preview")
        self.marked = self.page.locator("[data-pick-mark=active]")
        tab.goto(address)
        tab.wait_for_selector("aside[aria-busy=false]")

    def field(self, name):
        return self.tab.locator(f".fields:visible [data-name={name}] :is(input, textarea)")

    def press(self, name):
        self.tab.get_by_role("button", name=name, exact=True).click()


def test_feed_is_clicked_together_and_saved(tab, pick):
    picker = Picker(tab, pick(demo_page(f"{DEMO}/news"), demo_page))
    expect(picker.marked).to_have_class(["card"] * 3)
    expect(picker.page.locator(".cards")).to_have_css("display", "grid")
    expect(picker.preview.locator("img").last).to_have_js_property("naturalHeight", 150)

    picker.field("author").click()
    picker.page.locator(".desk").nth(1).click()
    expect(picker.marked).to_have_text(["Harbour desk", "Features desk", "Nature desk"])
    picker.press("Widen")
    expect(picker.field("author")).to_have_value(".byline")
    picker.press("Narrow")
    expect(picker.preview.locator(".entry").last).to_contain_text("09:15 UTC · Nature desk")

    picker.field("title").fill("h2[")
    expect(tab.locator("#hint")).to_contain_text("not valid CSS")
    picker.field("title").fill(".section")
    picker.press("Save")
    expect(tab.locator("#save")).to_have_text("Saved")
    expect(picker.preview.locator("h2")).to_have_text(["Harbour", "Features", "Nature"])
    assert "title:\n    selector: .section\n" in Path("configs/lantern.test/news.yml").read_text()


def test_rule_is_clicked_together_and_replaces_a_file_only_when_asked_twice(tab, pick):
    rule = Path("site_config/lantern.test.txt")
    rule.parent.mkdir()
    rule.write_text("# mine")
    picker = Picker(tab, pick(demo_page(f"{DEMO}/news/ferry-returns"), demo_page))
    expect(picker.marked).to_have_class(["story-body"])
    expect(picker.preview.locator("figcaption")).to_have_count(1)
    picker.field("strip").click()
    picker.page.locator("figcaption").click()
    expect(picker.preview.locator("figcaption")).to_have_count(0)

    picker.press("Save")
    expect(tab.locator("#hint")).to_contain_text("is there already")
    assert rule.read_text() == "# mine"
    picker.press("Replace")
    expect(tab.locator("#save")).to_have_text("Saved")
    assert "//figcaption\n" in rule.read_text()


def test_selector_fits_the_page_as_sent_and_not_as_the_browser_mends_it(tab, pick):
    veil = '<a href="/away" style="position: fixed; inset: 0"></a><style>.row { opacity: .5 }</style>'
    picker = Picker(
        tab, pick(Page(DEMO, f'<img name="querySelectorAll" src="a.png"><table>{ROWS}</table>{veil}'.encode()))
    )
    expect(picker.page.locator("body > a")).to_have_css("position", "absolute")
    picker.press("Clear")
    expect(tab.locator("#trouble")).to_contain_text("No items")
    picker.page.locator("td a").first.click(force=True)
    expect(picker.marked).to_have_class(["row"] * 4)
    picker.field("items").fill("table > tr:first")
    expect(picker.marked).to_have_count(1)
    tab.uncheck("#styles")
    expect(picker.marked).to_have_css("opacity", "1")
    expect(picker.marked).to_have_css("outline-width", "3px")


def test_foreign_page_runs_nothing_and_reaches_nobody(tab, pick, site):
    call = f"fetch('{site.url}/ran');top.document.title='ran'"
    html = f"""<meta http-equiv="refresh" content="0;{site.url}/refresh"><script>{call}</script>
    <body onload="{call}"><iframe src="{site.url}/frame"></iframe><video poster="{site.url}/poster"></video>
    <p style="background: u\\72l({site.url}/escaped)">Tide</p><svg><image href="{site.url}/svg"/></svg>
    <svg><style><img src="{site.url}/reparsed" onerror="{call}"><script>{call}</script></style></svg>
    <form action="{site.url}/form"><button>Send</button></form><table>{ROWS}</table>
    <table><tr class="row"><td><a href="/x">&lt;img id="injected"&gt; is the title of this story</a></table>"""
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><script>{call};document.rootElement.id="ran"</script></svg>'
    address = pick(
        Page(DEMO, html.encode()), lambda url: Page(url, drawing.encode(), {"content-type": "image/svg+xml"})
    )
    picker = Picker(tab, address)
    expect(picker.preview.locator("h2").last).to_contain_text('<img id="injected">')
    picker.page.get_by_text("Send").click()
    expect(picker.marked).to_have_text(["Send"])
    assert tab.title() == f"Pick · {DEMO}"
    for alone in ("page", "asset?url=https://a.test/"):
        tab.goto(address + alone)
        assert tab.evaluate("document.title + document.documentElement.id") == ""
    assert site.hits == []


def test_command_fetches_behind_the_guard_saves_and_ends_on_ctrl_c(tab, cli, site, new_site):
    private = new_site()
    sheets = f'<link rel="stylesheet" href="{private.url}/a.css"><link rel="stylesheet" href="/b.css">'
    site["/news"] = f"{sheets}<table>{ROWS}</table>"
    site["/b.css"] = Reply(".row { opacity: .5 }", content_type="text/css")
    running = cli.start("feedspiders", "pick", f"{site.url}/news", "--no-open", "--config", "my news.yml")
    try:
        picker = Picker(tab, running.first_line())
        expect(picker.page.locator(".row").first).to_have_css("opacity", "0.5")
        picker.press("Save")
        expect(tab.locator("#save")).to_have_text("Saved")
    finally:
        result = running.interrupt()
    assert (result.code, private.hits) == (0, [])
    assert "feedspiders feed 'my news.yml'" in result.err
    assert cli("feed", "my news.yml").out.count("<item>") == 4
