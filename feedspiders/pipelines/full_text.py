"""The stage between recalling and publishing: `full_text` puts each item's article beside its summary."""

from dataclasses import replace
from typing import TYPE_CHECKING

from feedspiders.run.build import Build

if TYPE_CHECKING:
    from feedspiders.fulltext.filling import Commons


class FullTextPipeline:
    """Its parts are imported by the first feed that needs them."""

    def __init__(self) -> None:
        self._commons: Commons | None = None

    async def process_item(self, item: Build) -> Build:
        settings = item.context.config.full_text
        if settings and item.feed:
            from feedspiders.fulltext.filling import Commons, Filling

            self._commons = self._commons or Commons.of(item.session)
            entries = await Filling(item, settings, self._commons).fill(item.feed.entries)
            item.feed = replace(item.feed, entries=entries)
        elif item.memory and item.harvest.changed:
            from feedspiders.state.articles import FeedArticles

            # The config may have asked for full text until now.
            FeedArticles(item.session.store, item.memory.name).keep_only({})
        return item
