"""Removes the furniture inside the article's own paragraphs, headings and code."""

import re

from feedspiders.markup.tree import Element, drop_all

_NOT_FOR_READING = re.compile(
    r"(?<!\S)(?:sr-only|screen-reader-(?:text|only)|visually-?hidden|element-invisible"
    r"|headerlink|hash-link|mw-editsection|linenos|line-numbers-rows|copy-button)(?!\S)"
)


def trim(body: Element) -> None:
    """Text for screen readers, a heading's permalink, the line numbers and copy button of a listing."""
    drop_all(body, filter(_is_furniture, body.iterdescendants("a", "span", "button", "td")))


def _is_furniture(element: Element) -> bool:
    if element.tag == "a" and element.text in ("#", "¶", "§") and element.get("href", "").startswith("#"):
        return True
    classes = element.get("class")
    return classes is not None and _NOT_FOR_READING.search(classes) is not None
