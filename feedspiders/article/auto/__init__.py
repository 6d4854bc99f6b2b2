"""Finds the article in a page that has no site rule."""

from collections import Counter

from lxml import etree

from feedspiders.markup.tree import Element


def find_body(root: Element, title: str | None) -> Element | None:
    """Return the element that holds the article, or None if the page has none. The tree is pruned in place."""
    etree.strip_elements(root, "script", "style", "nav", "aside", "footer", "button", with_tail=False)
    prose: Counter[Element | None] = Counter()
    for paragraph in root.iter("p"):
        prose[paragraph.getparent()] += sum(map(len, paragraph.itertext()))
    return max(prose, key=prose.__getitem__, default=None)
