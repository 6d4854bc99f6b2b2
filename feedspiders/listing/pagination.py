"""The addresses of a listing's pages."""

from typing import Any
from urllib.parse import quote, unquote, urlsplit

from feedspiders.config.model import FeedConfig
from feedspiders.config.pagination import CustomSelector, JsonCursor, Offset, Pagination, UrlTemplate
from feedspiders.listing.context import PageContext
from feedspiders.markup.css import select
from feedspiders.markup.document import Document
from feedspiders.markup.text import text_of
from feedspiders.markup.urls import site_key, web_address


def first_url(config: FeedConfig) -> str:
    paging, url = config.selectors and config.selectors.items.pagination, config.channel.url
    if isinstance(paging, UrlTemplate | Offset):
        return url.replace(paging.placeholder, str(paging.position(1)))
    return url


def next_url(context: PageContext, page_number: int) -> str | None:
    """An address made from `channel.url` still has its secrets unexpanded. One taken from the page has none."""
    config, document = context.config, context.document
    paging = config.selectors and config.selectors.items.pagination
    if not paging or page_number >= paging.max_pages:
        return None
    if isinstance(paging, UrlTemplate | Offset):
        url, position = config.channel.url, str(paging.position(page_number + 1))
        if paging.placeholder in url:
            return url.replace(paging.placeholder, position)
        return _with_parameter(url, paging.param, position)
    if link := web_address(_written_link(paging, document), document.base_url):
        return _on_site(link, context)
    if isinstance(paging, JsonCursor) and (cursor := _scalar_at(document.data, paging.cursor_path)):
        return _with_parameter(config.channel.url, paging.param, cursor)
    return None


def _written_link(paging: Pagination, document: Document) -> str | None:
    if isinstance(paging, JsonCursor):
        return _scalar_at(document.data, paging.next_url_path)
    if isinstance(paging, CustomSelector):
        for match in select(document.root, paging.selector):
            return match if isinstance(match, str) else match.get("href") or text_of(match)
        return None
    marked = (link for link in document.root.iter("link", "a") if "next" in link.get("rel", "").lower().split())
    return next(filter(None, (link.get("href") for link in marked)), None)


def _on_site(url: str, context: PageContext) -> str | None:
    if site_key(url) == site_key(context.document.page.url):
        # Escaped, so that a page cannot write a placeholder for one of our secrets.
        return url.partition("#")[0].replace("{", "%7B").replace("}", "%7D")
    where = context.config.where("selectors", "items", "pagination")
    context.notes.append(f"{where}: paging stopped, because the next page is on another site: {site_key(url)}")
    return None


def _with_parameter(url: str, name: str, value: str) -> str:
    """The rest of the query stays as it is written."""
    parts = urlsplit(url)
    pairs = [pair for pair in parts.query.split("&") if pair]
    new = f"{quote(name, safe='')}={quote(value, safe='', errors='replace')}"
    changed = [new if unquote(pair.partition("=")[0]) == name else pair for pair in pairs]
    return parts._replace(query="&".join(changed if new in changed else [*pairs, new]), fragment="").geturl()


def _scalar_at(data: Any, dotted_path: str | None) -> str | None:
    if dotted_path is None:
        return None
    for key in dotted_path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return str(data) if isinstance(data, str | int | float) and not isinstance(data, bool) else None
