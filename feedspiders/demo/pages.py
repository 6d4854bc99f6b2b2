"""Every page of the demo site, by its address."""

import json
from email.utils import format_datetime
from functools import lru_cache
from typing import Any, NamedTuple

from feedspiders.demo.stories import Story, stories
from feedspiders.output.templating import templates

PER_PAGE = 3

_MEDIA_TYPES = {"css": "text/css", "html": "text/html", "svg": "image/svg+xml", "xml": "application/rss+xml"}


class Resource(NamedTuple):
    media_type: str
    text: str


@lru_cache(maxsize=4)
def build_site(base_url: str) -> dict[str, Resource]:
    site = {
        "/style.css": _render("style.css"),
        "/live": _render("live.html", per_page=PER_PAGE),
        "/feed.xml": _render("feed.xml", base_url=base_url, format_datetime=format_datetime),
        "/api/stories": _api(base_url),
        **_listings(),
    }
    for story in stories():
        site |= _story(story)
    return site


def _listings() -> dict[str, Resource]:
    batches = [stories()[start : start + PER_PAGE] for start in range(0, len(stories()), PER_PAGE)]
    pages = {
        f"/news?page={number}": _render("listing.html", batch=batch, number=number, last=len(batches))
        for number, batch in enumerate(batches, 1)
    }
    return pages | dict.fromkeys(("/", "/news"), pages["/news?page=1"])


def _story(story: Story) -> dict[str, Resource]:
    pages = {
        f"{story.path}?page={number}": _render("story.html", story=story, number=number, last=len(story.pages))
        for number in range(1, len(story.pages) + 1)
    }
    return pages | {story.path: pages[f"{story.path}?page=1"], story.picture: _render("picture.svg", hue=story.hue)}


def _api(base_url: str) -> Resource:
    records = [
        {
            "headline": story.title,
            "link": base_url + story.path,
            "standfirst": story.summary,
            "publishedAt": int(story.published.timestamp()),
            "byline": {"desk": story.author},
            "picture": base_url + story.picture,
            "tags": [story.section, "Saltmouth"],
        }
        for story in stories()
    ]
    return Resource("application/json", json.dumps({"stories": records}, indent=2))


def _render(name: str, **values: Any) -> Resource:
    text = templates(__package__).get_template(name).render(stories=stories(), **values)
    return Resource(_MEDIA_TYPES[name.rpartition(".")[2]], text)
