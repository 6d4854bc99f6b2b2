"""An item's title, from its link or from the card around that."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from feedspiders.listing.detect.links import Link
from feedspiders.listing.detect.names import letters_of, name_words, words_in
from feedspiders.markup.text import BLOCK_TAGS, HEADINGS, UNSEEN_TAGS, collapse, raw_text, visible_text
from feedspiders.markup.tree import Element

_TITLE_WORDS = words_in("title headline heading hed name subject topictitle titel titre titulo")
_OTHER_WORDS = words_in("sub author user username company category brand vendor venue date price label badge tag")
_BOLD_WORDS = words_in("bold semibold")
_LONGEST, _LONG_LINE, _SHORTEST_SLUG = 300, 20, 8
_MAX_LINES, _MAX_PARTS = 30, 300  # of a card, which may hold a whole article


class Title(NamedTuple):
    text: str
    element: Element
    marked: bool
    """The page calls it a heading or a title."""
    borrowed: bool = False
    """It is not the link's own text."""
    attribute: str | None = None


def own_title(link: Link) -> Title | None:
    """What the link itself says."""
    anchor, heading = link.anchor, link.heading
    if heading is not None and heading not in anchor.iter(HEADINGS):
        return _title(anchor, marked=True)
    named = _is_named_title(anchor) or _is_named_title(next(anchor.iterancestors()))
    if not len(anchor):
        return _title(anchor, marked=named)
    return next(marked_titles(anchor), None) or _title(_line_for(link, anchor), marked=named)


def borrowed_title(link: Link, card: Element, own: Title | None, *, trusts_label: bool = True) -> Title | None:
    """The marked title of the card, unless that has a link of its own; else `own`; else whatever names the link."""
    if own and letters_of(own.text) == _slug(link):
        return own
    title = next(marked_titles(card), None)
    if title is None:
        if own:
            return own
        label, line = _label(link) if trusts_label else None, _title(_line_for(link, card), marked=False)
        title = label if label and not (line and _wraps(label, line)) else line
    if title is None or _leads_elsewhere(title.element, link):
        return None
    return title._replace(borrowed=not (own and _wraps(own, title)))


def title_of(card: Element) -> Title | None:
    """The title of a card that has no link."""
    return next(marked_titles(card), None) or _title(_leading_line(card), marked=False)


def marked_titles(container: Element) -> Iterator[Title]:
    """The headings in an element, the likeliest first, and then what it names a title."""
    for heading in sorted(islice(container.iterdescendants(HEADINGS), _MAX_LINES), key=_heading_rank):
        if title := _title(heading, marked=True):
            yield title
    for inner in islice(container.iterdescendants(), _MAX_PARTS):
        if _is_named_title(inner) and (title := _title(_innermost(inner), marked=True)):
            yield title


def _wraps(longer: Title, title: Title) -> bool:
    """For screen readers, a link is often called "Read more about TITLE"."""
    return longer.text != title.text and longer.text.endswith(title.text) and 2 * len(title.text) > len(longer.text)


def _heading_rank(heading: Element) -> tuple[bool, bool, str]:
    words = name_words(heading)
    return not _OTHER_WORDS.isdisjoint(words), _TITLE_WORDS.isdisjoint(words), str(heading.tag)


def _leads_elsewhere(element: Element, link: Link) -> bool:
    own = link.anchor.get("href")
    anchors = (*element.iter("a"), *element.iterancestors("a"))
    return any(anchor.get("href") not in (own, None, "#") for anchor in anchors)


def _label(link: Link) -> Title | None:
    anchor = link.anchor
    for element, attribute in [
        (anchor, "aria-label"),
        (anchor, "title"),
        *((img, "alt") for img in anchor.iter("img")),
    ]:
        if text := collapse(element.get(attribute, "")):
            return Title(text[:_LONGEST], element, marked=False, attribute=attribute)
    return None


def _title(element: Element, *, marked: bool) -> Title | None:
    text = visible_text(element)
    return Title(text, element, marked) if text.strip() and len(text) <= _LONGEST else None


def _is_named_title(element: Element) -> bool:
    words = name_words(element)
    return (not _TITLE_WORDS.isdisjoint(words) or element.get("role") == "heading") and _OTHER_WORDS.isdisjoint(words)


def _innermost(named: Element) -> Element:
    """A `title-row` may hold the `title` and more, while a `title` may be made of a `name` and more."""
    return next(filter(_is_named_title, named.iterdescendants(*BLOCK_TAGS)), named)


def _slug(link: Link) -> str:
    return letters_of(link.key.partition("?")[0].rpartition("/")[2])


def _line_for(link: Link, container: Element) -> Element:
    """The line that the link's address was made from, if there is one."""
    slug = _slug(link)
    if len(slug) >= _SHORTEST_SLUG and not (container.text or "").strip():
        lines = {inner: letters_of(raw_text(inner)) for inner in islice(container.iterdescendants(), _MAX_LINES)}
        spelt = [inner for inner, text in lines.items() if 2 * len(text) > len(slug) and text in slug]
        if spelt:
            return max(spelt, key=lambda inner: len(lines[inner]))
    return _leading_line(container)


def _leading_line(container: Element) -> Element:
    """Of the lines in an element that marks none as its title, the first that is bold or long."""
    if (container.text or "").strip():
        return container
    lines = [
        (inner, text)
        for inner in islice(container.iterdescendants(), _MAX_PARTS)
        if (text := (inner.text or "").strip()) and inner.tag not in UNSEEN_TAGS
    ]
    if len(lines) < 2 or any((inner.tail or "").strip() for inner in container):
        return container
    long = min(max(len(text) for _, text in lines), _LONG_LINE)
    for inner, text in lines:
        is_bold = inner.tag in ("b", "strong") or not _BOLD_WORDS.isdisjoint(name_words(inner))
        if (is_bold or len(text) >= long) and inner.tag != "time" and 2 * sum(map(str.isalpha, text)) > len(text):
            return inner
    return container
