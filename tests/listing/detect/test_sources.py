import json
from datetime import UTC, datetime

import pytest

from feedspiders.errors import NoItemsError
from tests.support.stories import TITLES, cards, link, page

CARD = '<article><h2><a href="{href}">{title}</a></h2></article>'
POSTS = [{"title": TITLES[n], "url": f"/story/{n}", "date": f"2026-05-1{n}"} for n in range(4)]
MENU = [{"title": f"A rather long entry of the menu, number {n}", "url": f"/menu/{n}"} for n in range(9)]
STATE = json.dumps({"navigation": MENU, "page": {"posts": POSTS}})
ARTICLES = [{"@type": "ListItem", "item": {"@type": "Article", "headline": p["title"], "url": p["url"]}} for p in POSTS]
NUXT = [[{"title": 3 * n + 1, "url": 3 * n + 2}, post["title"], post["url"]] for n, post in enumerate(POSTS)]
API = '<link rel="https://api.w.org/" href="https://site.test/wp-json/">'
SOURCES = {
    "JSON-LD": ("schema", f'<script type="application/ld+json">{json.dumps({"itemListElement": ARTICLES})}</script>'),
    "Next.js": ("json_state", f'<script id="__NEXT_DATA__" type="application/json">{STATE}</script>'),
    "Nuxt": (
        "json_state",
        f'<script id="__NUXT_DATA__">{json.dumps([value for row in NUXT for value in row])}</script>',
    ),
    "assignment": ("json_state", f"<script>var a = {{b: 1}}; window.__STATE__ = {STATE};</script>"),
    "JSON.parse": ("json_state", f"<script>window.data = JSON.parse({json.dumps(STATE)})</script>"),
    "microdata": (
        "microdata",
        cards(
            '<div itemscope itemtype="https://schema.org/Article"><link itemprop="url" href="{href}">'
            '<p itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ann</b></p>'
            '<b itemprop="headline">{title}</b></div>',
            range(4),
        ),
    ),
    "microformats": (
        "microformats2",
        cards('<div class="h-entry"><link class="u-url" href="{href}"><b class="p-name">{title}</b></div>', range(4)),
    ),
}


def stories(listing):
    return [(entry.title, entry.url) for entry in listing.entries]


@pytest.mark.parametrize(("scraper", "content"), SOURCES.values(), ids=SOURCES)
def test_structured_data_gives_items_unless_its_scraper_is_off(auto, scraper, content):
    listing = auto(page(content))
    assert (listing.scraper, stories(listing)) == (scraper, [(TITLES[n], link(n)) for n in range(4)])
    assert auto(page(content), settings={"scraper": {scraper: {"enabled": False}}}).entries == ()


def test_linked_data_dates_the_items_on_the_page(auto):
    data = f'<script type="application/ld+json">{json.dumps(POSTS)}</script>'
    assert [entry.published.day for entry in auto(page(cards(CARD, range(4)), head=data)).entries] == [10, 11, 12, 13]


def test_selected_items_come_first_and_once(auto):
    listing = auto(page(cards(CARD)), selectors={"items": {"selector": "article:last-of-type"}})
    assert [entry.title for entry in listing.entries] == [TITLES[5], *TITLES[:5]]


def test_other_sites_are_dropped_on_request_and_before_the_limit(auto):
    body = page(cards(CARD.replace("{href}", "https://other.test{href}"), range(3)) + cards(CARD, range(3, 8)))
    assert len(auto(body).entries) == 8
    listing = auto(body, settings={"limit": 2, "cleanup": {"keep_different_domain": False}})
    assert stories(listing) == [(TITLES[n], link(n)) for n in (3, 4)]


def test_failure_names_the_pages_own_feed(auto):
    with pytest.raises(NoItemsError, match=r"no list.*\n.*feed of its own, https://site.test/atom"):
        auto(page("", head='<link type="application/atom+xml" href="/atom">'), strategy="local_file")


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (API, "/wp-json/wp/v2/posts?per_page=25&FIELDS"),
        (API.replace("wp-json/", "?rest_route=/"), "/?rest_route=/wp/v2/posts&per_page=25&FIELDS"),
        (API + '<link href="/wp-json/wp/v2/categories/7">', "/wp-json/wp/v2/posts?per_page=25&FIELDS&categories=7"),
    ],
)
def test_wordpress_is_asked_for_the_pages_own_posts(auto, head, expected):
    query = expected.replace("FIELDS", "_fields=link,title,excerpt,date_gmt")
    assert auto(page("", head=head)).follow_ups == (f"https://site.test{query}", "https://site.test/sitemap.xml")


def test_page_cannot_send_follow_ups_elsewhere_or_name_a_secret(auto):
    head = (
        API.replace("site.test", "other.test") + '<link rel="sitemap" href="https://site.test/${FEEDSPIDERS_SECRET_A}">'
    )
    assert auto(page("", head=head)).follow_ups == ("https://site.test/$%7BFEEDSPIDERS_SECRET_A%7D",)


def test_wordpress_posts_are_text_and_their_dates_are_in_utc(auto):
    post = {"link": link(1), "title": {"rendered": "Tom &amp; Jo"}, "date_gmt": "2026-05-01T08:00:00"}
    channel = {"url": "https://site.test/", "time_zone": "Asia/Tokyo"}
    [entry] = auto(json.dumps([post]), is_follow_up=True, channel=channel).entries
    assert (entry.title, entry.published) == ("Tom & Jo", datetime(2026, 5, 1, 8, tzinfo=UTC))


def test_front_page_that_answers_a_follow_up_gives_nothing(auto):
    listing = auto(page(cards(CARD)), is_follow_up=True)
    assert (listing.entries, listing.follow_ups) == ((), ())


def test_sitemap_gives_the_newest_pages_of_the_listings_section(auto):
    sitemap = """<urlset xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
      <url><loc>https://site.test/news/</loc></url>
      <url><loc>https://site.test/shop/hat</loc></url>
      <url><loc>https://site.test/news/tag/sea</loc></url>
      <url><loc>https://site.test/news/old-pier.html</loc><lastmod>2026-01-01</lastmod></url>
      <url><loc>https://site.test/news/7</loc><news:news><news:title>New pier</news:title>
        <news:publication_date>2026-02-01</news:publication_date></news:news></url></urlset>"""
    assert [entry.title for entry in auto(sitemap, is_follow_up=True).entries] == ["New pier", "Old pier"]


def test_sitemap_index_leads_to_its_latest_posts(auto):
    names = ("post-1", "post-2", "post-3", "post_tag", "page", "author")
    parts = "".join(f"<sitemap><loc>https://site.test/{name}.xml</loc></sitemap>" for name in names)
    listing = auto(f'<?xml version="1.0"?><sitemapindex>{parts}</sitemapindex>', is_follow_up=True)
    assert listing.follow_ups == ("https://site.test/post-3.xml", "https://site.test/post-2.xml")
