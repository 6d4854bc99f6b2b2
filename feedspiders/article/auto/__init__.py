"""Finds the article in a page that has no site rule."""

from feedspiders.markup.tree import Element


def find_body(root: Element, title: str | None) -> Element | None:
    """Return the element that holds the article, or None if the page has none. The tree is pruned in place."""
    # A run that needs no extraction should not pay for importing numpy.
    from feedspiders.article.auto.extract import extract
    from feedspiders.article.auto.model import bundled_model

    return extract(root, title, bundled_model())
