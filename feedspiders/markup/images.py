"""Finding the real address of an image that a page hides until a script or a scroll reveals it."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from feedspiders.markup.text import text_of, xml_safe
from feedspiders.markup.tree import Element, drop_all, unwrap_all

_LAZY_SOURCES = (
    "data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-original-src", "data-orig-src",
    "data-hi-res-src", "data-full-src", "data-cfsrc", "data-ezsrc", "data-echo", "data-img-url", "data-image",
    "data-url", "data-delayed-url", "nitro-lazy-src", "lazy-src",
)  # fmt: skip
_SRCSETS = ("data-srcset", "data-lazy-srcset", "data-original-set", "nitro-lazy-srcset", "srcset")
# These may hold something else, such as the address to open on a click, so they only stand in for a placeholder.
_DOUBTFUL_SOURCES = frozenset({"data-image", "data-url", "data-lazy", "data-lazyload"})
_MAX_SOURCES = 32

# The HTML standard's grammar: an address runs to the next space, and may hold commas anywhere but at its end.
_CANDIDATE = re.compile(r"[\s,]*+(\S++)(?:(?<=,)|([^,]*+))")
_DESCRIPTOR = re.compile(r"(\d{1,6}(?:\.\d{1,6})?)([wx])")
_PLACEHOLDER = re.compile(
    r"\s*(?:data:|about:|blob:|#|$)|(?:.*[/_.-])?(?:blank|spacer|pixel|transparent|trans|clear|empty|gr[ae]y|1x1|1px"
    r"|placeholder|lazy|lazyload|lazy[_-]placeholder|loading|loader|spinner)(?:[_-]?\d[\dx]{0,9})?\.(?:gif|png|svg)(?:\?|$)",
    re.IGNORECASE,
)
_LOOKS_LIKE_ADDRESS = re.compile(r"\s*[^\s{\[<][^{<]*?[./]")
_STYLE_URL = re.compile(r"url\(\s*+['\"]?([^'\"()]++)")


class Candidate(NamedTuple):
    """One image of a `srcset`. `descriptor` is a width such as "640w", a density such as "2x", or empty."""

    url: str
    descriptor: str

    @property
    def size(self) -> tuple[bool, float]:
        """Sorts candidates from the smallest to the largest, a stated width counting for more than any density."""
        return self.descriptor.endswith("w"), float(self.descriptor[:-1] or 1)


def parse_srcset(srcset: str) -> list[Candidate]:
    candidates = []
    for url, descriptors in _CANDIDATE.findall(srcset.rstrip(", \t\n\r\f")):
        descriptor = _DESCRIPTOR.match(descriptors.strip())
        candidates.append(Candidate(url.rstrip(","), descriptor[0] if descriptor else ""))
    return candidates


def best_image(element: Element) -> str | None:
    """The picture of an element, as written: the widest of any `srcset`, else the first `img`, else a background."""
    images = list(element.iter("img", "source"))
    address = _widest(filter(None, map(_real_srcset, images)))
    address = address or next(filter(None, (image_source(image) for image in images if image.tag == "img")), None)
    if address:
        return address
    styles = (style for node in element.iter() if (style := node.get("style")) and "url(" in style)
    backgrounds = [url.strip() for style in styles for url in _STYLE_URL.findall(style) if not _PLACEHOLDER.match(url)]
    return max(backgrounds, key=len, default=None)


def image_source(image: Element) -> str | None:
    """What an `img` shows once it has loaded, as written; None for a mere placeholder."""
    source = image.get("src", "")
    is_placeholder = _PLACEHOLDER.match(source)
    names = image.keys()
    for name in _LAZY_SOURCES:
        if name in names and (is_placeholder or name not in _DOUBTFUL_SOURCES):
            lazy = image.get(name, "")
            if _LOOKS_LIKE_ADDRESS.match(lazy) and not _PLACEHOLDER.match(lazy):
                return lazy.strip()
    if not is_placeholder:
        return source.strip()
    parent = image.getparent()
    alternatives = islice(parent, _MAX_SOURCES) if parent is not None and parent.tag == "picture" else ()
    return _widest(filter(None, map(_real_srcset, [image, *alternatives])))


def source_attribute(image: Element) -> str | None:
    """The attribute that holds what an `img` shows, unless that is only one of a `srcset`."""
    source = image_source(image)
    return next((name for name, value in image.items() if value.strip() == source), None)


def repair_lazy_images(root: Element) -> None:
    """Give every image its real `src` and `srcset`, bring out those in `noscript`, and drop bare placeholders."""
    _reveal_noscript_images(root)
    placeholders = []
    for image in list(root.iter("img", "amp-img")):
        source, srcset = image_source(image), _real_srcset(image)
        if source is None:
            placeholders.append(image)
            continue
        image.tag = "img"
        image.set("src", xml_safe(source))
        if srcset:
            image.set("srcset", xml_safe(srcset))
        else:
            image.attrib.pop("srcset", "")
    drop_all(root, placeholders)
    for frame in root.iter("iframe"):
        if source := image_source(frame):
            frame.set("src", xml_safe(source))


def _reveal_noscript_images(root: Element) -> None:
    """A `noscript` that holds just an image is the plain twin of the lazy image beside it."""
    needed: list[Element] = []
    repeated: list[Element] = []
    for noscript in root.iterdescendants("noscript"):
        images = list(islice(noscript.iter("img"), 2))
        if len(images) == 1 and not _is_tracker(images[0]) and not text_of(noscript):
            twin = _lazy_twin(noscript, image_source(images[0]))
            (repeated if twin is not None and image_source(twin) else needed).append(noscript)
    drop_all(root, repeated)
    unwrap_all(root, needed)


def _lazy_twin(noscript: Element, source: str | None) -> Element | None:
    for neighbour in (noscript.getprevious(), noscript.getnext()):
        image = None if neighbour is None or neighbour.tag == "noscript" else next(neighbour.iter("img"), None)
        if image is not None and _file_name(image_source(image)) == _file_name(source):
            return image
    previous = noscript.getprevious()
    is_lazy = previous is not None and previous.tag == "img" and image_source(previous) != previous.get("src")
    return previous if is_lazy else None


def _file_name(url: str | None) -> str:
    return (url or "").partition("?")[0].rpartition("/")[2]


def _is_tracker(image: Element) -> bool:
    return image.get("width") in ("0", "1") or "display:none" in image.get("style", "").replace(" ", "")


def _real_srcset(image: Element) -> str | None:
    for name in _SRCSETS:
        srcset = image.get(name, "").strip()
        if srcset and not _PLACEHOLDER.match(srcset.split(maxsplit=1)[0]):
            return srcset
    return None


def _widest(srcsets: Iterable[str]) -> str | None:
    candidates = [candidate for srcset in srcsets for candidate in parse_srcset(srcset)]
    return max(candidates, key=lambda candidate: candidate.size).url if candidates else None
