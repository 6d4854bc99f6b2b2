from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedspiders.errors import NoItemsError
from feedspiders.listing.detect.search import detect
from feedspiders.markup.dates import DateReader
from feedspiders.markup.document import parse
from feedspiders.markup.page import Page
from tests.support.stories import LAYOUTS, TITLES, cards, link, page

CARD = LAYOUTS["headed cards"]


def stories(listing):
    return [(entry.title, entry.url) for entry in listing.entries]


def expected(numbers=range(6)):
    return [(TITLES[n], link(n)) for n in numbers]


@pytest.mark.parametrize("template", LAYOUTS.values(), ids=LAYOUTS)
def test_list_is_found_among_menus(auto, template):
    assert stories(auto(page(f"<div>{cards(template)}</div>"))) == expected()


def test_monthly_archives_are_not_items(auto):
    months = "".join(f'<li><a href="/2025/{month:02}/">Archive of {month}/2025</a></li>' for month in range(1, 13))
    assert stories(auto(page(f"<ul>{cards(LAYOUTS['bare links'])}</ul><ul>{months}</ul>"))) == expected()


def test_forum_table_gives_its_threads(auto):
    row = (
        '<tr><td><a href="/board/{n}">Board {n}</a></td><td><a href="{href}">{title}</a></td>'
        '<td><a href="{href}?last">{date}</a></td></tr>'
    )
    assert stories(auto(page(f"<table>{cards(row)}</table>"))) == expected()


def test_title_is_the_line_that_the_address_spells(auto):
    card = '<a href="/story/{slug}"><div>From our correspondent {n} in the region</div><div>{title}</div></a>'
    assert [entry.title for entry in auto(page(cards(card))).entries] == TITLES[:6]


def test_releases_are_titled_by_their_versions(auto):
    release = (
        '<div><div><a href="/news/tag/v1.{n}">v1.{n}</a></div>'
        '<p><a href="/compare/{n}">{n} commits to main since this release</a></p>'
        "<div><h3>Bug fixes</h3><p>{summary}</p></div></div>"
    )
    assert [entry.title for entry in auto(page(cards(release))).entries] == [f"v1.{n}" for n in range(6)]


def test_lead_story_joins_the_list(auto):
    lead = cards('<section><div><h1><a href="{href}">{title}</a></h1><p>{summary}</p></div></section>', [0])
    assert stories(auto(page(f"<main>{lead}<div>{cards(CARD, range(1, 6))}</div></main>"))) == expected()


def test_longer_list_in_a_sidebar_is_left_out(auto):
    content = f"<main>{cards(CARD, range(3))}</main><aside>{cards(CARD, range(3, 8))}</aside>"
    assert stories(auto(page(content))) == expected(range(3))


def test_advert_among_the_items_is_left_out(auto):
    advert = cards(CARD, [7]).replace("<article>", '<article class="sponsored">')
    assert stories(auto(page(f"<main>{advert}{cards(CARD)}</main>"))) == expected()


def test_date_summary_and_picture_are_read(auto):
    card = '<li><img data-src="/{n}.jpg"><h2><a href="{href}">{title}</a></h2><span>{date}</span><p>{summary}</p></li>'
    entry = auto(page(f"<ul>{cards(card)}</ul>")).entries[1]
    assert entry.published == datetime(2026, 5, 19, tzinfo=UTC)
    assert entry.image == "https://site.test/1.jpg"
    assert entry.summary.endswith(cards("{summary}", [1]))


def test_date_that_a_summary_speaks_of_is_not_the_items(auto):
    card = '<div><h2><a href="{href}">{title}</a></h2><p>It opens on {date}.</p></div>'
    assert {entry.published for entry in auto(page(cards(card))).entries} == {None}


def test_change_log_entries_link_to_their_anchors(auto):
    entries = auto(
        page(cards('<section id="v{n}"><h2>{title}</h2><time>{day}</time><p>{summary}</p></section>'))
    ).entries
    assert [(entry.title, entry.url) for entry in entries] == [
        (TITLES[n], f"https://site.test/news/#v{n}") for n in range(6)
    ]


def test_guid_does_not_depend_on_a_cards_id(auto):
    first, second = (auto(page(cards(CARD.replace("<article", f'<article id="{name}{{n}}"')))) for name in "ab")
    assert [entry.guid for entry in first.entries] == [entry.guid for entry in second.entries]


def test_text_with_sections_and_links_is_no_list(auto):
    text = cards('<h2>{title}</h2><p>See <a href="{href}">the page on this matter</a> for more.</p>')
    with pytest.raises(NoItemsError, match="no list"):
        auto(page(f"<main>{text}</main>"), settings={"scraper": {"sitemap": {"enabled": False}}})


TAGS = ("div", "h2", "li", "td", "main", "nav", "b", "article", "html")
TAG_SOUP = st.lists(
    st.sampled_from([
        *(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")),
        *(f'<a href="{href}">' for href in ("/a", "/b", "/c/long-address", "#x", "//[", "http://")),
        "</a>", "<img alt=x>", "<time>", "<p itemscope itemtype=Article>", "<i itemprop=name>", "2026-01-01", *TITLES,
    ]),
    max_size=60,
)  # fmt: skip


@given(TAG_SOUP)
def test_any_markup_gives_titled_items_or_none(pieces):
    document = parse(Page("https://site.test/", "".join(pieces * 3).encode()))
    assert all(item.title for item in detect(document, DateReader(datetime(2026, 6, 1, tzinfo=UTC))).items)
