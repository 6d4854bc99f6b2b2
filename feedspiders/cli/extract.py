"""`feedspiders extract`: one article, and what decided each of its fields."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import click

from feedspiders.article.model import Article, Options
from feedspiders.article.read import read_article
from feedspiders.article.rules.library import Site
from feedspiders.fulltext.folders import open_library
from feedspiders.markup.page import Page


@click.command("extract")
@click.argument("url")
@click.option("--input", "saved", type=click.File("rb"), help="Read the page from this file, and fetch nothing.")
@click.option("--site-config", "folders", multiple=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print all fields as JSON.")
def command(url: str, saved: BinaryIO, folders: tuple[Path, ...], as_json: bool) -> None:
    """Print the article at URL, and which rule decided each field."""
    page = Page(url, saved.read())
    article = read_article(page, open_library(folders).rule_for(Site.of(page)), Options(), datetime.now(UTC))
    assert isinstance(article, Article)
    fields = {
        "url": article.url,
        "title": article.title,
        "authors": article.authors,
        "published": article.published and article.published.isoformat(),
        "html": article.html,
        "source": article.sources,
        "notes": article.notes,
    }
    click.echo(json.dumps(fields, indent=2) if as_json else article.html)
