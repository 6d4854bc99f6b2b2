"""Removes what is never part of an article, in C, before the slower walk of the tree."""

from lxml import etree

from feedspiders.markup.tree import Element, drop

_UNREAD = ("script", "style", "svg", "link", "meta", "title", "select", "datalist", "textarea", "canvas", "annotation")
_MOST_PARAGRAPHS_IN_A_MENU = 3


def remove_clutter(body: Element) -> None:
    etree.strip_elements(body, *_UNREAD, with_tail=False)
    for menu in _outermost_menus(body):
        if not _holds_content(menu):
            drop(menu)


def _outermost_menus(body: Element) -> list[Element]:
    menus: list[Element] = []
    nested: set[Element] = set()
    for menu in body.iter("nav"):
        if menu not in nested:
            menus.append(menu)
            nested.update(menu.iter("nav"))
    return menus


def _holds_content(menu: Element) -> bool:
    """A <nav> that was never closed swallows the rest of the page."""
    if next(menu.iter("h1", "main"), None) is not None:
        return True
    return sum(len(paragraph.text or "") > 100 for paragraph in menu.iter("p")) >= _MOST_PARAGRAPHS_IN_A_MENU
