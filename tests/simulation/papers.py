"""Listings whose stories come, change, move, go and come back, in the forms that real ones take."""

import json
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from itertools import count

import yaml

from tests.support.news import config, listing


@dataclass
class Story:
    name: str
    date: datetime
    title_edits: int = 0
    summary_edits: int = 0

    @property
    def title(self):
        return f"Story {self.name} take {self.title_edits % 10}"

    @property
    def summary(self):
        return (
            f"What happened in {self.name}, who was there and what comes next, as told in draft {self.summary_edits}."
        )


class Paper:
    """Undated cards, each with an `id` that is new whenever the page is. `shows_dates` is None for inexact dates."""

    shows_dates = False
    is_edited = True

    def __init__(self, name, random, now, page_size):
        self.name, self.random, self.page_size = name, random, page_size
        self.max_items = random.choice((page_size // 2, page_size * 3 // 2, page_size * 2))
        self._numbers = count()
        self.replace_all(now)

    def replace_all(self, now):
        self.stories, self._archive = [self._new(now) for _ in range(self.page_size)], []
        self._salt = self.random.getrandbits(32)

    def change(self, now):
        random, stories = self.random, self.stories
        if random.random() < 0.3:
            return
        stories[:0] = [self._new(now) for _ in range(random.choice((0, 1, 1, 2, 3, self.page_size)))]
        if self._archive and random.random() < 0.3:
            stories.insert(0, self._archive.pop(random.randrange(len(self._archive))))
        if self.is_edited:
            random.choice(stories).title_edits += 1
            random.choice(stories).summary_edits += 1
        if random.random() < 0.3:
            random.shuffle(stories)
        if len(stories) > self.page_size // 2 and random.random() < 0.3:
            self._archive.append(stories.pop(random.randrange(len(stories))))
        self._archive += stories[self.page_size :]
        del stories[self.page_size :]
        self._salt = random.getrandbits(32)

    @property
    def pages(self):
        """The stories at each path."""
        return {f"/{self.name}": self.stories}

    def config(self, url):
        return self._config(url, items={"enhance": True})

    def render(self, path):
        return listing(*(self._card(story, f"x{self._salt}-{story.name}") for story in self.pages[path]))

    def _new(self, now):
        return Story(f"{self.name}-{next(self._numbers):04}", now.replace(microsecond=0))

    def _config(self, url, selectors=None, **keys):
        fields = {"description": {"selector": "p"}, **(selectors or {})}
        return config(url, selectors=fields, history={"max_items": self.max_items}, **keys)

    def _link(self, story):
        return f"/story/{story.name}?utm_campaign={self._salt}"

    def _card(self, story, element_id, extra=""):
        link = f'<a href="{self._link(story)}">{story.title}</a>'
        return f'<article id="{element_id}">{link}<p>{story.summary}</p>{extra}</article>'


class RelativeDates(Paper):
    """Each `id` is a position, and each date slides with the clock."""

    shows_dates = None

    def config(self, url):
        return self._config(url, {"published_at": {"selector": "time"}}, items={"enhance": True})

    def render(self, path):
        places = enumerate(self.stories, 2)
        return listing(*(self._card(story, f"post-{n}", f"<time>{n} hours ago</time>") for n, story in places))


class NoLinks(Paper):
    """With neither a link nor a steady `id`, nothing could tell an edit from a new story."""

    is_edited = False

    def _card(self, story, element_id):
        place = self.stories.index(story)
        return f'<article id="note-{place}"><a>{story.title}</a><p>{story.summary}</p></article>'


class TwoPages(Paper):
    shows_dates = True

    @property
    def pages(self):
        half = len(self.stories) // 2
        return {f"/{self.name}": self.stories[:half], f"/{self.name}/2": self.stories[half:]}

    def config(self, url):
        return self._config(url, {"published_at": {"selector": "time"}}, items={"pagination": 2})

    def render(self, path):
        cards = (self._card(story, story.name, f"<time>{story.date.isoformat()}</time>") for story in self.pages[path])
        return listing(*cards, after="" if path.endswith("/2") else f'<a rel="next" href="{path}/2">Older</a>')

    def _link(self, story):
        """Without tracking, one page can change while the other does not."""
        return f"/story/{story.name}"


class JsonApi(Paper):
    shows_dates = True

    def config(self, url):
        fields = {"title": "title", "url": "link", "description": "text", "published_at": "at", "id": "id"}
        selectors = {name: {"selector": key} for name, key in fields.items()} | {"guid": ["id"]}
        return self._config(url, selectors, items={"selector": "posts > array > object"})

    def render(self, path):
        posts = [
            {"id": s.name, "title": s.title, "link": self._link(s), "text": s.summary, "at": s.date.isoformat()}
            for s in self.stories
        ]
        return json.dumps({"posts": posts})


class ExistingFeed(Paper):
    """Its items have no guids."""

    shows_dates = True

    def config(self, url):
        return yaml.safe_dump({"channel": {"url": url}, "history": {"max_items": self.max_items}})

    def render(self, path):
        items = "".join(
            f"<item><title>{story.title}</title><link>{self._link(story)}</link>"
            f"<description>{story.summary}</description><pubDate>{format_datetime(story.date)}</pubDate></item>"
            for story in self.stories
        )
        return f'<?xml version="1.0"?><rss version="2.0"><channel><title>{self.name}</title>{items}</channel></rss>'


KINDS = (Paper, RelativeDates, NoLinks, TwoPages, JsonApi, ExistingFeed)
MEDIA_TYPES = {JsonApi: "application/json", ExistingFeed: "application/rss+xml"}
