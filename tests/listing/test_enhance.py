from datetime import UTC, datetime

import pytest

from feedspiders.items import Enclosure
from tests.listing.reading import entries, entry

POST = '<a href="/1">Post</a>'


def enhanced(inside, **fields):
    return entry(inside, enhance=True, **fields)


def test_card_is_read_without_any_field_selector():
    found = enhanced("""
        <a href="#top">Up</a><h2><a href="/1#more">Post</a></h2><time datetime="2026-01-02T10:00Z">Friday</time>
        <p>First <b>line</b></p><ul><li>Second</li></ul><p>Read more</p><script>no()</script>
    """)
    assert (found.title, found.url) == ("Post", "http://site.test/1")
    assert found.summary == "First line<br>\n- Second"
    assert found.published == datetime(2026, 1, 2, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("inside", "title"),
    [
        (f"{POST}<h3>Minor and long</h3><h2>Major</h2><h2>Major too</h2>", "Major too"),
        (POST, "Post"),
        ("<p>Intro</p><strong>Bold</strong>", "Bold"),
        ("<p> </p><p>First</p><p>Second</p>", "First"),
        ('<p class="card-kicker">Sport</p><h2>Goal</h2>', "Sport: Goal"),
        ("<h2><i data-tb-kicker>Sport</i> Goal</h2>", "Sport Goal"),
        ("<h2>Top<!-- -->10</h2>", "Top 10"),
        ("<h2>" + "<span>" * 2000 + "Deep<!-- --> down", "Deep down"),
    ],
    ids=lambda value: value[:30],
)
def test_title_is_the_best_heading_or_what_stands_in_for_one(inside, title):
    assert enhanced(inside).title == title


def test_configured_field_is_not_filled_even_when_it_matches_nothing():
    assert enhanced(f"{POST}<p>Text</p>", description={"selector": ".none"}).summary is None


def test_line_that_is_a_date_dates_the_item():
    found = enhanced(f"{POST}<p>March 4, 2026</p><p>Born on May 1, 1990</p>")
    assert (found.published, found.summary) == (datetime(2026, 3, 4, tzinfo=UTC), "Born on May 1, 1990")


@pytest.mark.parametrize(
    "picture",
    [
        '<img src="/s.png" srcset="/s.png 100w, /a.png 800w">',
        '<img src="data:,"><img src="/a.png">',
        "<div style=\"background: url('/a.png')\"></div>",
    ],
)
def test_image_is_the_best_picture(picture):
    assert enhanced(POST + picture).image == "http://site.test/a.png"


def test_player_is_the_enclosure_rather_than_a_picture():
    found = enhanced(f'{POST}<img src="/a.png"><video><source src="/v" type="video/webm"></video>')
    assert found.enclosure == Enclosure("http://site.test/v", "video/webm")


def test_categories_come_from_whole_words_in_classes_and_attributes():
    found = enhanced(f"""{POST}
        <ul class="post-tags"><li class="tag"><a href="/a">A</a>, </li><li><a href="/b">B</a></li></ul>
        <i data-topic="C"></i><i class="stage">No</i><div class="category"><p>No</p></div>
    """)
    assert found.categories == ("A", "B", "C")


def test_bare_heading_takes_details_from_a_card_that_is_about_it_alone():
    page = "<div><h2>A</h2><p>About A</p></div><div><h2>B</h2><h2>C</h2><p>Shared</p></div>"
    assert [found.summary for found in entries(page, "h2", enhance=True)] == ["About A", None, None]
