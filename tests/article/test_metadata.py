import json

import pytest

from feedspiders.article.model import Options

RULE = "body: //main"
MAIN = "<main>Text</main>"


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def test_json_ld_graph_gives_every_field(read):
    article = {
        "@type": ["NewsArticle"],
        "headline": "Tides &amp; ferries",
        "datePublished": "2026-05-06T07:08:09+02:00",
    }
    article["author"] = [{"@id": "#a"}, {"name": "By Desk B"}, "Desk C"]
    graph = [{"@type": "Organization", "author": "No"}, article, {"@id": "#a", "name": "Desk A"}]
    found = read(MAIN, RULE, head=json_ld({"@graph": graph}))
    assert (found.title, found.authors) == ("Tides & ferries", ("Desk A", "Desk B", "Desk C"))
    assert found.published.isoformat() == "2026-05-06T07:08:09+02:00"


@pytest.mark.parametrize(("lines", "wanted"), [("author: //main", ("Text",)), ("skip_json_ld: true", ())])
def test_rule_overrides_or_turns_off_json_ld(read, lines, wanted):
    head = json_ld({"@type": "Article", "author": "Desk A"})
    assert read(MAIN, f"{RULE}\n{lines}", head=head).authors == wanted


@pytest.mark.parametrize("script", ["{broken", "[" * 100_000, "7", '{"@type": {}, "@graph": 1, "@id": []}'], ids=len)
def test_unusable_json_ld_is_passed_over(read, script):
    head = f'<script type="application/ld+json">{script}</script><meta name="author" content="Desk A">'
    assert read(MAIN, RULE, head=head).authors == ("Desk A",)


@pytest.mark.parametrize(
    ("head", "body", "wanted"),
    [
        ("<meta property='og:title' content='Tides'><title>Other</title>", "", "Tides"),
        ("<title>Tides and ferries | Post</title>", "<h1>Post</h1><h1>Tides and ferries</h1>", "Tides and ferries"),
        ("<title>Tides - The Post</title><meta property='og:site_name' content='The Post'>", "", "Tides"),
        ("<title>Tides - and why they turn</title>", "", "Tides - and why they turn"),
        ("", "<svg><title>Icon</title></svg><h1>Tides</h1>", "Tides"),
    ],
)
def test_title_comes_without_the_sites_name(read, head, body, wanted):
    assert read(body + MAIN, RULE, head=head).title == wanted


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("<meta property='article:author' content='https://example.com/desk'>", ()),
        ("<p itemprop='author'>Photo <b itemprop='name'>Desk A</b></p>", ("Desk A",)),
        ("<p itemProp='author'>Desk A</p>", ("Desk A",)),
        ("<p class='author vcard'>from <b class='fn'>Desk A</b></p>", ("Desk A",)),
        ("<a rel='author' href='/a'>Desk A</a><a rel='author' href='/b'>Desk B</a>", ("Desk A",)),
        ("<div id='comments'><b itemprop='author'>A reader</b></div>", ()),
    ],
)
def test_author_is_a_name_and_not_a_commenters(read, markup, wanted):
    assert read(markup + MAIN, RULE).authors == wanted


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        ("<meta property='article:published_time' content='2026-05-06'>", "2026-05-06"),
        ("<time datetime='2026-01-01'></time><b itemprop='datePublished' content='2026-05-06'></b>", "2026-05-06"),
        ("<time datetime='2026-01-01'></time><time pubdate>6 May 2026</time>", "2026-05-06"),
        ("<aside><time datetime='2026-01-01'></time></aside><time datetime='2026-05-06'></time>", "2026-05-06"),
        ("<TIME DATETIME='2026-05-06'></TIME>", "2026-05-06"),
        ("<meta name='date' content='05/06/2026'>", "2026-05-06"),
        ("<meta name='date' content='06.05.2026'>", "2026-05-06"),
        ("<time datetime='2026-12-24'>The fair</time>", None),
    ],
)
def test_date_is_the_articles_own_and_not_in_the_future(read, markup, wanted):
    published = read(markup + MAIN, RULE).published
    assert (published and published.date().isoformat()) == wanted


def test_time_without_an_offset_is_in_the_feeds_zone(read):
    article = read(f"<time>2026-05-06 07:00</time>{MAIN}", RULE, options=Options(time_zone="Europe/Oslo"))
    assert article.published.isoformat() == "2026-05-06T07:00:00+02:00"
