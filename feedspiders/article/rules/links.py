"""A rule's links to an article's other pages."""

from collections.abc import Iterable

from feedspiders.article.model import PageLink
from feedspiders.article.rules.directives import Directive
from feedspiders.article.rules.xpath import Node, evaluate, nodes
from feedspiders.markup.tree import Element, parse_html
from feedspiders.markup.urls import web_address


def find_link(root: Element, lines: Iterable[Directive], base_url: str) -> PageLink | None:
    """The first line with a result decides, even if that is an empty string."""
    for line in lines:
        if line.argument is not None and not nodes(root, line.argument):
            continue
        result = evaluate(root, line.value)
        reference = result if isinstance(result, str) else next(filter(None, map(_reference, result)), None)
        if reference is not None:
            url = web_address(reference, base_url)
            return PageLink(url, line.where) if url else None
    return None


def find_link_in_summary(summary: str, lines: Iterable[Directive], base_url: str) -> PageLink | None:
    return find_link(parse_html(summary), lines, base_url)


def _reference(node: Node) -> str | None:
    if isinstance(node, str):
        return str(node) if node.is_attribute else None
    return node.get("href")
