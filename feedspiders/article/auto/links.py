"""Where a block's link leads. An article cites other sites; its furniture points to the site's own pages."""

import re
from enum import IntEnum

import numpy as np

from feedspiders.article.auto.arrays import Array
from feedspiders.article.auto.outline import Outline
from feedspiders.article.auto.tags import Kind
from feedspiders.markup.tree import Element

_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#]*)")


class Reach(IntEnum):
    NO_LINK = 0
    THIS_PAGE = 1
    THIS_SITE = 2
    UNKNOWN = 3
    ELSEWHERE = 4


def own_host(root: Element) -> str:
    """The host that the page claims as its own, or nothing."""
    claims = root.xpath("head/link[@rel='canonical']/@href | head/meta[@property='og:url']/@content")
    return next((found[1] for claim in claims if (found := _HOST.match(claim))), "")


def link_reach(outline: Outline, anchors: Array, host: str) -> Array:
    """For each anchor, the reach of the link that it is in."""
    links = outline.nearest(outline.is_a(Kind.LINK))[anchors]
    reach = np.zeros(len(links))
    reach[links > 0] = [_reach(outline.elements[link].get("href", "#"), host) for link in links[links > 0].tolist()]
    return reach


def _reach(address: str, host: str) -> Reach:
    if address.startswith(("#", "javascript:")):
        return Reach.THIS_PAGE
    if not (found := _HOST.match(address)):
        return Reach.THIS_SITE
    if not host:
        return Reach.UNKNOWN
    return Reach.THIS_SITE if found[1].endswith(host) else Reach.ELSEWHERE
