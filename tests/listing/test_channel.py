from feedspiders.items import Channel
from tests.listing.reading import URL, read

ITEMS = {"items": {"selector": "li"}}
PAGE = """<html lang="de-AT"><head><title> The\n news </title><meta name="description" content="Daily">
<meta name="author" content="Desk"><meta property="og:image" content="/logo.png"></head><li>A</li>"""


def test_channel_is_described_by_its_page():
    assert read(PAGE, ITEMS, headers={"cache-control": "public, max-age=61"}).channel == Channel(
        title="The news",
        description="Daily",
        link=URL,
        language="de-AT",
        ttl=2,
        author="Desk",
        image="http://site.test/logo.png",
    )


def test_config_wins_over_the_page():
    channel = read(PAGE, ITEMS, channel={"title": "Mine", "language": "fr", "ttl": 0}).channel
    assert (channel.title, channel.language, channel.ttl) == ("Mine", "fr", None)


def test_silent_page_is_described_by_its_address():
    url = "http://site.test/local/NEWS"
    assert read("<li>A</li>", ITEMS, channel={"url": url}).channel == Channel(
        title="site.test: Local News", description=f"Latest items from {url}", link=url, ttl=360
    )


def test_link_of_a_whole_site_ends_in_a_slash():
    assert (
        read("<li>A</li>", ITEMS, channel={"url": "http://site.test?q=%41"}).channel.link == "http://site.test/?q=%41"
    )
