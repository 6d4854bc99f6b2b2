"""What is remembered of a feed. Stored as JSON: a new field needs a default, and any other change a migration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from feedspiders.items import Channel, Entry, Feed
from feedspiders.output.health import FeedHealth


@dataclass(frozen=True, slots=True, kw_only=True)
class Trace:
    """How an item last looked on its page. `guid` is the one it is published under, `key` the one its config gave.

    The texts are kept as digests, because a year of items has to stay small. `date` is the page's, in Unix time.
    """

    guid: str
    key: str
    link: int | None = None
    title: int | None = None
    summary: int | None = None
    date: int | None = None
    on_page: bool = True


@dataclass(frozen=True, slots=True)
class Gone:
    """An item that has dropped out of its feed."""

    trace: Trace
    published: datetime | None


@dataclass(frozen=True, slots=True)
class PageContent:
    channel: Channel
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class History:
    """The feed as it is published, with a trace for each entry, in the same order.

    `pages` is what each page of a listing of several gave, so that a change to one does not cost reading the others.
    """

    feed: Feed
    traces: tuple[Trace, ...]
    pages: Mapping[str, PageContent] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class PageMemo:
    """Enough of a listing's page to tell that it has not changed."""

    final_url: str
    digest: str
    etag: str | None = None
    last_modified: str | None = None
    next_url: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """The small record that every run reads. A run that finds nothing new needs no other."""

    health: FeedHealth
    address_hash: int | None = None
    params_hash: int = 0
    site: str | None = None

    tried_config: str | None = None
    tried_at: datetime | None = None
    failures: int = 0
    rest_until: datetime | None = None
    retry_at: datetime | None = None

    built_config: str | None = None
    built_version: str | None = None
    needs_browser: bool = False
    pages: Mapping[str, PageMemo] = field(default_factory=dict)
    filled_fields: tuple[str, ...] = ()
    content_warnings: tuple[str, ...] = ()

    feed_digest: str | None = None
    files_stamp: str | None = None
