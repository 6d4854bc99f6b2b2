"""Says why a page gave no items, and what to do next."""

from feedspiders.config.model import FeedConfig
from feedspiders.config.origin import printable
from feedspiders.errors import NoItemsError
from feedspiders.listing.addresses import web_address
from feedspiders.listing.existing.json_feed import is_json_feed
from feedspiders.listing.existing.xml_feed import is_xml_feed
from feedspiders.markup.document import Document
from feedspiders.markup.obstacles import is_app_shell

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")


def nothing_selected(config: FeedConfig, document: Document, selector: str, matches: int) -> NoItemsError:
    where, url = config.where("selectors", "items", "selector"), document.page.url
    if matches:
        cause = f'"{selector}" has {matches} {"match" if matches == 1 else "matches"} on {url}'
        return _error(f"{where}: no items: {cause}, with no title or description", "Check the selectors of those two")
    return _error(f'{where}: no items: "{selector}" matches nothing on {url}', _advice(config, document))


def not_a_feed(config: FeedConfig, document: Document) -> NoItemsError:
    links = (link.get("href") for link in document.root.iter("link") if link.get("type") in _FEED_TYPES)
    advice = "Add `selectors` or `auto_source: true`"
    if feed_url := web_address(next(links, None), document.base_url):
        advice += f", or set `channel.url` to the page's own feed, {feed_url}"
    return _error(f"{config.where('channel', 'url')}: {document.page.url} is not an RSS, Atom or JSON feed", advice)


def _advice(config: FeedConfig, document: Document) -> str:
    if is_xml_feed(document) or is_json_feed(document):
        return "The page is a feed already; leave out `selectors` to use its items"
    if document.kind == "json":
        return "The page is JSON, whose items a selector such as `array > object` finds"
    if is_app_shell(document) and config.strategy in ("faraday", "local_file"):
        return "The page looks script-built; try `strategy: browserless`"
    return "If the site has changed, try `feedspiders repair`; if its list is at times empty, set `allow_empty: true`"


def _error(cause: str, advice: str) -> NoItemsError:
    return NoItemsError(f"{printable(cause)}.\n{printable(advice)}.")
