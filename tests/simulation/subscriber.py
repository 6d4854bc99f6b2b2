"""What a subscriber may expect of one feed, worked out from what its site has shown. It uses none of the product."""

from datetime import timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from lxml import etree


class Item(NamedTuple):
    story: str
    title: str
    summary: str
    guid: str
    date: str


def read_items(path):
    try:
        root = etree.fromstring(path.read_bytes())
    except etree.XMLSyntaxError as error:
        raise AssertionError(f"unparsable: {path.name}: {error}") from None
    fields = ("title", "description", "guid", "pubDate")
    return [Item(item.findtext("title").split()[1], *map(item.findtext, fields)) for item in root.iter("item")]


class Subscriber:
    """A run that was killed may or may not have kept what it was shown. Of a finished one there is no doubt."""

    def __init__(self, paper, path):
        self.paper, self.path = paper, path
        self.identities = {}
        self._first_shown, self._last_shown, self._last_seen, self._dates = {}, {}, {}, {}

    def was_shown(self, stories, started):
        for story in stories:
            self._first_shown.setdefault(story.name, started)
            self._last_shown[story.name] = started
            self._dates[story.name] = story.date

    def check(self, seen, started, now):
        """`seen` are the stories that a finished run has just read."""
        self._last_seen |= {story.name: started for story in seen}
        items = read_items(self.path) if self.path.exists() else []
        self._check_each_once(items)
        self._check_identities(items, now)
        self._check_history(items)
        assert len(items) >= len(seen), f"lost: {self.paper.name} has fewer items than its page"
        for story, item in zip(seen, items, strict=False):
            assert item.title == story.title, f"stale: {item} stands in the place of {story}"
            assert story.summary in item.summary, f"stale: {item} has not the summary of {story}"

    def _check_each_once(self, items):
        names = [item.story for item in items]
        assert len(set(names)) == len(names), f"duplicated: {names}"
        assert len({item.guid for item in items}) == len(items), f"duplicated guid: {items}"
        assert set(names) <= self._first_shown.keys(), f"never shown: {set(names) - self._first_shown.keys()}"

    def _check_identities(self, items, now):
        for item in items:
            if item.story not in self.identities:
                self._check_first_date(item, now)
            first = self.identities.setdefault(item.story, item)
            assert item.guid == first.guid, f"guid moved: {first} is now {item}"
            assert item.date == first.date, f"date moved: {first} is now {item}"

    def _check_first_date(self, item, now):
        date = parsedate_to_datetime(item.date)
        if self.paper.shows_dates:
            assert date == self._dates[item.story], f"wrong date: {item}"
        elif self.paper.shows_dates is False:
            assert self._first_shown[item.story] - timedelta(seconds=1) <= date <= now, f"wrong date: {item}"

    def _check_history(self, items):
        """A story goes only from a full feed, and only before those that left the page after it."""
        paper, held = self.paper, {item.story for item in items}
        assert len(items) <= max(paper.max_items, paper.page_size), f"too long: {paper.name} has {len(items)} items"
        if absent := self._last_seen.keys() - held:
            latest = max(absent, key=self._last_seen.get)
            assert len(items) >= paper.max_items, f"lost: {latest}, from a feed that is not full"
            oldest = min(held, key=self._last_shown.get)
            assert self._last_shown[oldest] >= self._last_seen[latest], f"lost: {latest}, while {oldest} stays"
