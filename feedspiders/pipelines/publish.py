"""The last stage: the feed goes into the state, and then into its files."""

import hashlib
from dataclasses import replace

from feedspiders.items import Feed
from feedspiders.output.health import FeedHealth
from feedspiders.run.build import Build, Memory
from feedspiders.run.feed_files import sync_files
from feedspiders.state.records import History, PageContent
from feedspiders.state.store import to_json


class PublishPipeline:
    """In that order, so that no reader is ever shown a guid or a date that a killed run could forget."""

    async def process_item(self, item: Build) -> Build:
        if memory := item.memory:
            if item.feed:
                item.feed = _store(item, memory, item.feed)
            memory.standing, memory.written = await sync_files(
                item.session, memory.destination, memory.standing, item.feed
            )
        return item


def _store(build: Build, memory: Memory, feed: Feed) -> Feed:
    now = build.now.replace(microsecond=0)
    entries = tuple(entry if entry.published else replace(entry, published=now) for entry in feed.entries)
    digest = hashlib.sha256(to_json(PageContent(feed.channel, entries)).encode()).hexdigest()[:32]
    is_new = digest != memory.standing.feed_digest
    feed = Feed(feed.channel, entries, now if is_new else feed.updated)
    if is_new:
        health = _described(memory.standing.health, feed)
        memory.standing = replace(memory.standing, health=health, feed_digest=digest, files_stamp=None)
    if is_new or build.harvest.changed:
        history = History(feed, memory.traces, memory.pages)
        build.session.store.save_history(memory.standing, memory.source, history, memory.gone)
    return feed


def _described(health: FeedHealth, feed: Feed) -> FeedHealth:
    newest = max(feed.entries, key=lambda entry: entry.published or feed.updated, default=None)
    return replace(
        health,
        items=len(feed.entries),
        title=feed.channel.title,
        link=feed.channel.link,
        newest_title=newest.title if newest else None,
        newest_url=newest.url if newest else None,
        newest_published=newest.published if newest else None,
    )
