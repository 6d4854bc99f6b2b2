"""Articles, stored once for all the feeds that share them, and for as long as one of those has the item."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from feedspiders.article.model import Article
from feedspiders.article.rules.library import Site
from feedspiders.state.store import Store, to_json


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """The best text so far, and why the last try failed, if it did. `rules` is the digest of the rules for `sites`."""

    article: Article | None = None
    error: str | None = None
    tries_left: int = 0
    sites: tuple[Site, ...] = ()
    rules: str = ""


class Use(NamedTuple):
    """A feed's hold on an article: its item's link, and the fields that the item took for want of its own."""

    link: str
    title: str | None = None
    author: str | None = None


@dataclass(frozen=True, slots=True)
class FeedArticles:
    """One feed's view of the articles."""

    store: Store
    feed: str

    def attempt(self, key: str) -> Attempt | None:
        return next(iter(self.store.records(Attempt, "SELECT attempt FROM articles WHERE key = ?", key)), None)

    def uses(self) -> dict[str, Use]:
        rows = self.store.query("SELECT key, link, title, author FROM article_uses WHERE feed = ?", self.feed)
        return {key: Use(*use) for key, *use in rows}

    def save(self, key: str, link: str, attempt: Attempt) -> None:
        with self.store.transaction() as db:
            db.execute("REPLACE INTO articles VALUES (?, ?)", (key, to_json(attempt)))
            db.execute("INSERT OR IGNORE INTO article_uses (feed, key, link) VALUES (?, ?, ?)", (self.feed, key, link))

    def keep_only(self, uses: Mapping[str, Use]) -> None:
        """An article goes with its last use."""
        before = self.uses()
        if before == uses:
            return
        changed = [(self.feed, key, *use) for key, use in uses.items() if use != before.get(key)]
        with self.store.transaction() as db:
            db.executemany("REPLACE INTO article_uses VALUES (?, ?, ?, ?, ?)", changed)
            for key in before.keys() - uses.keys():
                db.execute("DELETE FROM article_uses WHERE feed = ? AND key = ?", (self.feed, key))
                if not db.execute("SELECT 1 FROM article_uses WHERE key = ?", (key,)).fetchone():
                    db.execute("DELETE FROM articles WHERE key = ?", (key,))
