"""Recognises a publishing platform in a page's source, so that its rule serves it under any domain."""

import re

_GENERATOR_WINDOW = 8000
_META = re.compile(rb"<meta\s[^<>]*", re.IGNORECASE)
_GENERATOR = re.compile(rb"""\bname=["']?generator\b""", re.IGNORECASE)
_PRODUCT = re.compile(rb"""\bcontent=["']?(wordpress|blogger|posterous|feedspiders-demo)""", re.IGNORECASE)
_PRODUCT_HOSTS = {
    b"wordpress": "fingerprint.wordpress.com",
    b"blogger": "fingerprint.blogspot.com",
    b"posterous": "fingerprint.posterous.com",
    # A rule for the demo's host, 127.0.0.1, would reach every other site on the user's machine too.
    b"feedspiders-demo": "demo.feedspiders.test",
}
# A text to look for, what the tag around it must look like, and the host whose rule then applies.
_CLUES = (
    (b"al:ios:app_name", re.compile(rb"""<meta\s.*content=["']Medium["']""", re.DOTALL), "fingerprint.medium.com"),
    (b"//substackcdn.com/", re.compile(rb"<link\s.*stylesheet", re.DOTALL), "fingerprint.substack.com"),
    (b"de.ippen-digital.story.onlineId", re.compile(rb"<script"), "fingerprint.ippen.media"),
)


def fingerprint(source: bytes) -> str | None:
    """The pseudo-host of the page's platform, which is looked up like any other host."""
    for meta in _META.findall(source, 0, _GENERATOR_WINDOW):
        if _GENERATOR.search(meta) and (product := _PRODUCT.search(meta)):
            return _PRODUCT_HOSTS[product[1].lower()]
    return next((host for clue, tag, host in _CLUES if _occurs_in(source, clue, tag)), None)


def _occurs_in(source: bytes, clue: bytes, tag: re.Pattern[bytes]) -> bool:
    """Whether the clue is somewhere between the start of such a tag and the start of the next tag."""
    end = 0
    while (found := source.find(clue, end)) >= 0:
        start = source.rfind(b"<", end, found)
        end = source.find(b"<", found)
        if end < 0:
            end = len(source)
        if start >= 0 and tag.match(source, start, end):
            return True
    return False
