"""Showing items on stderr, so that a person can check a config before keeping it."""

from collections.abc import Sequence
from textwrap import shorten

import click

from feedspiders.errors import printable
from feedspiders.items import Entry
from feedspiders.listing.read import Listing
from feedspiders.markup.tree import html_to_text
from feedspiders.network.context import FeedContext

SHOWN = 5
_WIDTH = 100
_SOURCES = {
    "html": "the page's repeated structure",
    "semantic_html": "the page's headed sections",
    "schema": "the page's JSON-LD",
    "microdata": "the page's microdata",
    "microformats2": "the page's microformats",
    "json_state": "the page's JSON",
    "wordpress_api": "the site's WordPress API",
    "sitemap": "the site's sitemap",
}
_FIELDS = {"link": "url", "date": "published", "summary": "summary", "image": "image"}


def say(message: str) -> None:
    click.echo("\n".join(map(printable, message.splitlines())), err=True)


def preview(entries: Sequence[Entry], limit: int = SHOWN) -> None:
    for entry in entries[:limit]:
        summary = shorten(html_to_text(entry.summary or ""), _WIDTH, placeholder=" …")
        details = entry.url, f"{entry.published:%Y-%m-%d %H:%M}" if entry.published else None, summary
        click.secho(f"  {printable(entry.title or '(no title)')}", bold=True, err=True)
        for detail in filter(None, details):
            click.echo(f"    {printable(detail)}", err=True)
    if len(entries) > limit:
        say(f"  and {len(entries) - limit} more")


def explain_items(entries: Sequence[Entry], scraper: str | None, feed: FeedContext, *, in_browser: bool) -> None:
    given = "--items-selector" if feed.config.selectors else "the page, which is a feed"
    say(f"Items: {len(entries)}, from {f'{_SOURCES[scraper]} ({scraper})' if scraper else given}")
    counts = (f"{name} {sum(bool(getattr(entry, field)) for entry in entries)}" for name, field in _FIELDS.items())
    say(f"Fields: {', '.join(counts)}")
    say(f"Requests: {feed.budget.spent}{', in the browser' if in_browser else ''}")


def mention_own_feed(listing: Listing) -> None:
    if listing.own_feed:
        say(f"The page has a feed of its own: {listing.own_feed}")
