from datetime import UTC, datetime

import pytest

from feedspiders.article.model import Options
from feedspiders.article.read import read_article
from feedspiders.article.rules.library import RuleLibrary, Site
from feedspiders.authoring.pick.rule_draft import RuleDraft
from feedspiders.errors import ConfigError
from feedspiders.markup.css import select_elements
from feedspiders.markup.document import parse
from feedspiders.markup.page import Page

NOW = datetime(2026, 3, 15, tzinfo=UTC)


def story(subject):
    paragraphs = [
        f"<p>The {subject} came back at {hour} this morning, after nine years in a shed, and a crowd stood on the "
        "north quay to see it. Volunteers had spent the whole winter on the work, and said that it was worth it.</p>"
        for hour in ("six", "seven", "eight", "nine")
    ]
    html = f"""<title>News</title><nav><a href="/">Home</a></nav><article>
    <h2 class="headline">The {subject} returns</h2><span class="desk">Harbour desk</span>
    <time datetime="2026-03-04T10:00Z"><i>last week</i></time>
    <div class="text">{'<p class="plug"><b>Buy</b> rope</p>'.join(paragraphs)}
    <nav class="share"><p><a href="/share">Share this</a><p><a href="/mail">Mail this</a></nav></div>
    <a class="onward" href="?page=2"><span>More</span></a></article>"""
    return Page(f"https://www.a.test/{subject}", html.encode())


@pytest.fixture
def draft(tmp_path):
    return RuleDraft(parse(story("ferry")), tmp_path / "rules/a.test.txt", NOW, RuleLibrary([tmp_path]))


def click(draft, field, selector, **options):
    draft.point(field, select_elements(draft.document.root, selector)[0], **options)


def another_article(draft):
    draft.save()
    page = story("lifeboat")
    return read_article(page, RuleLibrary([draft.path.parent]).rule_for(Site.of(page)), Options(), NOW)


def test_draft_starts_from_what_the_automatic_extractor_keeps(draft):
    article = another_article(draft)
    assert article.sources["html"] == f"{draft.path}:1"
    assert article.html.count("The lifeboat came back") == 4
    assert "Share this" not in article.html


def test_clicks_make_a_rule_that_serves_the_sites_other_articles(draft):
    draft.write("strip", "")
    clicks = {"body": "p", "strip": "b", "title": "h2", "date": "i", "author": ".desk", "next_page_link": "a span"}
    for field, selector in clicks.items():
        click(draft, field, selector)
    article = another_article(draft)
    assert (article.title, article.authors, article.published.day) == ("The lifeboat returns", ("Harbour desk",), 4)
    assert article.next_page.url == "https://www.a.test/lifeboat?page=2"
    assert "Share this" in article.html
    assert "rope" not in article.html


def test_second_click_brings_a_stripped_part_back(draft):
    draft.write("strip", ".plug\n.share")
    click(draft, "strip", "b")
    assert draft.selectors["strip"] == ".share"


def test_plain_paragraph_is_stripped_alone(draft):
    draft.write("strip", "")
    click(draft, "strip", "p")
    assert draft.preview().count("The ferry came back") == 3


def test_strip_widens_but_never_takes_the_body(draft):
    draft.write("body", ".text")
    draft.write("strip", ".plug\n.share p")
    draft.widen("strip")
    assert draft.selectors["strip"] == ".plug\n.share"
    with pytest.raises(ConfigError, match="nothing wider"):
        draft.widen("strip")
    with pytest.raises(ConfigError, match="holds the body"):
        click(draft, "strip", ".text")


def test_rule_is_written_as_plain_xpath(draft):
    draft.write("body", "article > div, h2")
    draft.write("strip", "//ul\n#a, #b")
    assert draft.text().splitlines() == [
        "body: //article/div | //h2",
        "strip: //ul",
        "strip: //*[@id = 'a']",
        "strip: //*[@id = 'b']",
        "prune: no",
        "test_url: https://www.a.test/ferry",
    ]


def test_no_selector_adds_a_line_to_the_rule(draft):
    draft.write("title", r'[title="\a http_header(cookie): x"]')
    assert "\nhttp_header" not in draft.text()


def test_preview_has_the_installed_rules_in_it(draft, tmp_path):
    (tmp_path / "global.txt").write_text("replace_string(ferry): barge")
    assert "The barge came back" in draft.preview()


def test_preview_says_when_the_body_is_not_the_rules(draft):
    draft.write("body", ".nothing")
    assert f"{draft.path}:1: stale" in draft.preview()
