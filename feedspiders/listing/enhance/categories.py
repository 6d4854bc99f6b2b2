"""The categories that an item's classes and attributes point out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from feedspiders.listing.context import PageContext
from feedspiders.listing.enhance.lines import HEADINGS, visible_lines
from feedspiders.markup.tree import Element

_CATEGORY_WORD = re.compile(r"(?<![^\s_-])(?:categor(?:y|ies)|(?:tag|topic|theme|subject)s?)(?![^\s_-])", re.IGNORECASE)


def categories_in(item: Element, context: PageContext) -> Iterator[str]:
    walk = etree.iterwalk(item, events=("start",))
    for _, element in walk:
        for name, value in element.items():
            if name != "class":
                if _names_a_category(name):
                    yield value
            elif _names_a_category(value) and element is not item and not _holds_content(element):
                yield from _labels(element, context)
                walk.skip_subtree()


@lru_cache(maxsize=4096)
def _names_a_category(words: str) -> bool:
    return _CATEGORY_WORD.search(words) is not None


def _holds_content(element: Element) -> bool:
    return next(element.iterdescendants("p", "article", "section", *HEADINGS), None) is not None


def _labels(element: Element, context: PageContext) -> Iterator[str]:
    for label in list(element.iter("a")) or [element]:
        yield from (line.removeprefix("- ") for line in context.spend(visible_lines(label)).split("\n"))
