"""An item's place for its article, and what a feed's owner is told of those that stay empty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feedspiders.article.model import Article
from feedspiders.items import Entry
from feedspiders.state.articles import Attempt, Use

_MOST_NOTES = 3


@dataclass(slots=True)
class Slot:
    """`hindrance` is why this run could not try it, through no fault of the page.

    `stand_in` is the key and article from before the feed's settings changed, shown until there is a new one.
    """

    entry: Entry
    key: str
    use: Use
    attempt: Attempt | None
    stand_in: tuple[str, Article] | None = None
    was_tried: bool = False
    hindrance: str | None = None

    def recall(self, key: str, use: Use, attempt: Attempt | None) -> None:
        if use.title or use.author:
            self.use = use
        if key != self.key and attempt and attempt.article:
            self.stand_in = key, attempt.article

    @property
    def article(self) -> Article | None:
        return self._own_article or (self.stand_in[1] if self.stand_in else None)

    @property
    def keys_in_use(self) -> list[str]:
        own = [self.key] if self.attempt else []
        return [*own, self.stand_in[0]] if self.stand_in and not self._own_article else own

    @property
    def problem(self) -> str | None:
        return self.hindrance or (self.attempt.error if self.attempt else None)

    def fill(self, entry: Entry) -> Entry:
        """What an item took from its article follows the article. Its date is fixed at first sight."""
        if (article := self.article) is None:
            return entry
        taken = {
            name: value
            for name, value in (("title", article.title), ("author", ", ".join(article.authors) or None))
            if getattr(entry, name) in (None, getattr(self.use, name))
        }
        self.use = Use(self.use.link, **taken)
        return replace(
            entry,
            content=article.html,
            title=taken.get("title") or entry.title,
            author=taken.get("author", entry.author),
            published=entry.published or article.published,
        )

    @property
    def _own_article(self) -> Article | None:
        return self.attempt.article if self.attempt else None


def warnings_for(slots: Sequence[Slot]) -> list[str]:
    """A stray failure is told once. One that leaves most of the feed without text is told for as long as it lasts."""
    lacking = [slot for slot in slots if slot.article is None]
    failed = [slot for slot in slots if slot.problem and (slot.was_tried or slot.hindrance)]
    warnings = []
    if told := failed or (lacking if 2 * len(lacking) > len(slots) else []):
        warnings.append(f"{len(lacking)} of {len(slots)} items lack their article. {told[0].problem}")
    articles = (slot.article for index, slot in enumerate(slots) if slot.was_tried or index == 0)
    notes = dict.fromkeys(note for article in articles if article for note in article.notes)
    return [f"full text: {warning}" for warning in (*warnings, *list(notes)[:_MOST_NOTES])]
