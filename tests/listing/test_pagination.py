import pytest

from feedspiders.config.load import config_from_mapping
from feedspiders.listing.read import first_url
from tests.listing.reading import URL, read

CURSOR = {"strategy": "json_cursor", "next_url_path": "links.next", "cursor_path": "after"}


def paged(body, pagination, url=URL, page_number=1):
    selectors = {"items": {"selector": "li", "pagination": pagination}}
    return read(body, selectors, channel={"url": url}, page_number=page_number)


@pytest.mark.parametrize(
    ("body", "pagination", "following"),
    [
        ('<li>A</li><a rel="nofollow NEXT" href="?p=2#top">', 2, f"{URL}?p=2"),
        ("<li>A</li>", 2, None),
        ('<li>A</li><a rel="next" href="?p=2">', 1, None),
        ('<li>A</li><a class="more" href="/2">', {"strategy": "custom_selector", "selector": ".more"}, "/2"),
        ('<li>A</li><b data-u="/2">', {"strategy": "custom_selector", "selector": "//b/@data-u"}, "/2"),
        ('{"li": "A", "links": {"next": "/2"}, "after": "x"}', CURSOR, "/2"),
        ('{"li": "A", "links": {"next": null}, "after": "a&b"}', CURSOR, f"{URL}?cursor=a%26b"),
        ('{"li": "A", "after": ""}', CURSOR, None),
    ],
)
def test_next_page_is_taken_from_the_page(body, pagination, following):
    assert paged(body, pagination).next_url == ("http://site.test/2" if following == "/2" else following)


@pytest.mark.parametrize(
    ("pagination", "url", "first", "third"),
    [
        ({"strategy": "url_template"}, "?z=%41&page=1&a", "?z=%41&page=1&a", "?z=%41&page=3&a"),
        ({"strategy": "url_template", "start_page": 0, "step": 2}, "/{page}", "/0", "/4"),
        ({"strategy": "offset", "param": "skip"}, "", "", "?skip=40"),
    ],
)
def test_counted_pages_keep_the_rest_of_the_address(pagination, url, first, third):
    selectors = {"items": {"selector": "li", "pagination": pagination}}
    assert first_url(config_from_mapping({"channel": {"url": URL + url}, "selectors": selectors})) == URL + first
    assert paged("<li>A</li>", pagination, URL + url, page_number=2).next_url == URL + third


def test_empty_later_page_ends_the_paging():
    listing = paged("<p>No more</p>", {"strategy": "offset"}, page_number=2)
    assert (listing.entries, listing.next_url) == ((), None)


def test_paging_stays_on_the_site():
    listing = paged('<li>A</li><a rel="next" href="http://other.test/2">', 5)
    assert listing.next_url is None
    assert "another site: other.test" in listing.notes[0]


def test_page_cannot_ask_for_a_secret():
    listing = paged('<li>A</li><a rel="next" href="http://site.test/?k=${FEEDSPIDERS_SECRET_KEY}">', 5)
    assert listing.next_url == "http://site.test/?k=$%7BFEEDSPIDERS_SECRET_KEY%7D"
