import json

from tests.support.news import entries
from tests.support.stories import TITLES, cards, page
from tests.support.web import Reply

CARD = '<article><h2><a href="{href}">{title}</a></h2><time>{day}</time><p>{summary}</p></article>'
SHELL = '<html><head>{}<script src="/app.js"></script></head><body><div id="root"></div></body></html>'


def titles(result):
    assert result.code == 0, result.err
    return [entry.title for entry in entries(result.out)]


def sitemap(tag, *urls):
    entry = {"urlset": "url", "sitemapindex": "sitemap"}[tag]
    locations = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return Reply(f'<?xml version="1.0"?><{tag}>{locations}</{tag}>', content_type="application/xml")


def test_feed_goes_to_stdout_and_the_rest_to_stderr(cli, site):
    site["/news"] = page(cards(CARD), head='<link rel="alternate" type="application/rss+xml" href="/rss">')
    result = cli("auto", f"{site.url}/news", "--limit", 4, "--explain")
    assert titles(result) == TITLES[:4]
    assert "Items: 4, from the page's repeated structure (html)" in result.err
    assert "link 4, date 4, summary 4, image 0" in result.err
    assert f"a feed of its own: {site.url}/rss" in result.err
    assert site.paths == ["/news"]


def test_saved_page_is_read_with_the_given_selector(cli, site):
    cli.write("saved.html", page(cards(CARD) + cards('<li class="old"><a href="{href}">{title}</a></li>', [5, 6, 7])))
    result = cli(
        "auto", site.url, "--input", "saved.html", "--items-selector", ".old", "--limit", 2, "--format", "jsonfeed"
    )
    assert [item["url"] for item in json.loads(result.out)["items"]] == [f"{site.url}/story/{n}" for n in (5, 6)]
    assert site.paths == []


def test_empty_page_falls_back_on_the_api_and_then_the_sitemap(cli, site):
    site["/blog/"] = SHELL.format('<link rel="https://api.w.org/" href="/wp-json/">')
    site["/sitemap.xml"] = sitemap("sitemapindex", f"{site.url}/posts.xml")
    site["/posts.xml"] = sitemap("urlset", f"{site.url}/blog/first-post", f"{site.url}/about")
    result = cli("auto", f"{site.url}/blog/")
    assert titles(result) == ["First post"]
    assert "from the site's sitemap" in result.err
    assert [path.partition("?")[0] for path in site.paths[1:]] == ["/wp-json/wp/v2/posts", "/sitemap.xml", "/posts.xml"]


def test_follow_ups_stay_within_the_budget(cli, site):
    site["/"] = SHELL.format("")
    site["/sitemap.xml"] = sitemap("urlset", f"{site.url}/first-post")
    result = cli("auto", site.url, "--max-requests", 1)
    assert (result.code, result.out, site.paths) == (1, "", ["/"])
    assert "empty shell" in result.err
    assert "browserless" in result.err


def test_sitemap_that_lists_itself_is_not_followed_for_ever(cli, site):
    site["/"] = page("<p>Nothing here.</p>")
    site["/sitemap.xml"] = sitemap("sitemapindex", f"{site.url}/sitemap.xml")
    result = cli("auto", site.url)
    assert result.code == 1
    assert "no list" in result.err
    assert len(site.paths) <= 6
