"""From a chosen body to the HTML that is published."""

import re
from html import escape

from lxml import etree

from feedspiders.article.metadata import is_same_title
from feedspiders.markup.sanitise import is_video_embed, sanitise_article
from feedspiders.markup.text import HEADINGS, text_of
from feedspiders.markup.tree import Element, drop, drop_all, outer_html

_PIXEL_SIZES = frozenset({"0", "1", "0px", "1px"})
_PIXEL_STYLE = re.compile(r"(?<![\w-])(?:width|height): ?[01]px")
_COUNTER = re.compile(
    r"\.met\.vgwort\.de/|(?:pixel|stats)\.wp\.com/|facebook\.com/tr[/?]|doubleclick\.net/|google-analytics\.com/"
    r"|scorecardresearch\.com/|quantserve\.com/|statcounter\.com/|amazon-adsystem\.com/e/ir|feedburner\.com/~r/"
    r"|mc\.yandex\.\w+/watch/|counter\.theconversation\.com/|/(?:piwik|matomo)\.php"
)


def finish(body: Element, *, title: str | None, image: str | None, base_url: str) -> str:
    """`image` goes in front of a body that has none."""
    heading = _leading_heading(body)
    if title and heading is not None and is_same_title(title, text_of(heading)):
        drop(heading)
    drop_all(body, filter(_is_pixel, body.iterdescendants("img")))
    drop_all(body, (frame for frame in body.iterdescendants("iframe") if not is_video_embed(frame.get("src", ""))))
    html = sanitise_article(outer_html(body), base_url)
    if image and "<img" not in html:
        return sanitise_article(f'<p><img src="{escape(image)}" alt=""></p>', base_url) + html
    return html


def _leading_heading(body: Element) -> Element | None:
    """The heading, if there is one before any other text."""
    for event, element in etree.iterwalk(body, events=("start", "end")):
        if element.tag in HEADINGS and element is not body:
            return element
        if (text := element.text if event == "start" else element.tail) and not text.isspace():
            break
    return None


def _is_pixel(image: Element) -> bool:
    # Responsive pages write a size of 0 or 1 on real pictures too, and those have a srcset.
    sides = {image.get("width"), image.get("height")} - {None}
    is_tiny = bool(sides) and sides <= _PIXEL_SIZES
    is_tiny = is_tiny or bool(_PIXEL_STYLE.search(image.get("style", "")))
    return (is_tiny and not image.get("srcset")) or bool(_COUNTER.search(image.get("src", "")))
