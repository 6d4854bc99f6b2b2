"""The address at which a WordPress site's API lists the posts of one of its pages."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from feedspiders.markup.document import Document
from feedspiders.markup.urls import web_address

_API_RELATION = "https://api.w.org/"
_ARCHIVE = re.compile(r"/wp/v2/(categories|tags|users)/(\d{1,12})")
_MAX_POSTS = 100  # the API refuses to give more


def posts_url(document: Document, limit: int) -> str | None:
    links = list(document.root.iter("link"))
    api = web_address(
        next((link.get("href") for link in links if link.get("rel") == _API_RELATION), None), document.base_url
    )
    if api is None:
        return None
    query = {"per_page": str(min(limit, _MAX_POSTS)), "_fields": "link,title,excerpt,date_gmt"}
    # An archive names its own category, tag or author, and its feed must not hold the rest of the site.
    for link in links:
        if archive := _ARCHIVE.search(link.get("href", "")):
            query["author" if archive[1] == "users" else archive[1]] = archive[2]
    if search := parse_qs(urlsplit(document.page.url).query).get("s"):
        query["search"] = search[0]
    # Without pretty links the API's route is itself a parameter: `/?rest_route=/`.
    return f"{api.rstrip('/')}/wp/v2/posts{'&' if '?' in api else '?'}{urlencode(query, safe=',')}"
