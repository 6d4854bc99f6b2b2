"""Telling which of a page's items have been seen before."""

import hashlib
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence, Set

from feedspiders.config.model import FeedConfig
from feedspiders.items import Entry
from feedspiders.markup.urls import ROUTE_MARKS, link_key
from feedspiders.state.records import Trace

# What two traces of one item have in common. None is like nothing.
Likeness = Callable[[Trace], Hashable | None]

# Forums and shops put a visitor's session into every link. It may be an item's id too, so `link_key` keeps it.
_SESSION = re.compile(r"(?<=[?&])(?:s|sid|sess(?:ion)?_?id|oscsid|zenid)=[0-9a-f]{32}\b", re.IGNORECASE)


def trace_of(entry: Entry, listing_links: Set[str]) -> Trace:
    """`listing_links` has the `link_key` of each page of the listing. A link into one of those is no item's own."""
    link = link_key(_SESSION.sub("", entry.url)) if entry.url else ""
    page, _, fragment = link.partition("#")
    is_own = page not in listing_links or fragment.startswith(ROUTE_MARKS)
    return Trace(
        guid=entry.guid,
        key=link if entry.guid == entry.url else entry.guid,
        link=_digest(link) if is_own else None,
        title=_digest(entry.title),
        summary=_digest(entry.summary),
        date=int(entry.published.timestamp()) if entry.published else None,
    )


def recognise(config: FeedConfig, seen: Sequence[Trace], known: Sequence[Trace], *, edited: bool) -> dict[int, Trace]:
    """The known item for each index of `seen` that has one. `edited` says that the config or the address is new."""
    found: dict[int, Trace] = {}
    left = {trace.guid: trace for trace in known}
    for likeness in _surest_first(config, seen, known, edited):
        if not left or len(found) == len(seen):
            break
        candidates = defaultdict[Hashable, deque[Trace]](deque)
        for trace in left.values():
            candidates[likeness(trace)].append(trace)
        candidates.pop(None, None)
        for index, trace in enumerate(seen):
            if index not in found and (alike := candidates.get(likeness(trace))):
                found[index] = left.pop(alike.popleft().guid)
    return found


def has_chosen_guids(config: FeedConfig) -> bool:
    """Other guids may hold an element's `id`, which on real pages is often its position, or random."""
    return config.sets_identity or (config.selectors is None and config.auto_source is None)


def _surest_first(
    config: FeedConfig, seen: Sequence[Trace], known: Sequence[Trace], edited: bool
) -> Iterator[Likeness]:
    """In doubt an item is new: a reader can pass over a duplicate, but never learns of a loss."""

    def if_unique(likeness: Likeness) -> Likeness:
        # What several items share, on the page now or the last time, identifies none of them.
        counts = Counter(map(likeness, seen)) | Counter(likeness(trace) for trace in known if trace.on_page)
        return lambda trace: value if counts[value := likeness(trace)] == 1 else None

    if has_chosen_guids(config):
        yield lambda trace: trace.key
        if not config.sets_identity:
            # Some feeds number their items anew.
            yield lambda trace: trace.link and (trace.link, trace.title, trace.summary, trace.date)
        # After an edit to the config, any value may be read anew.
        if not edited:
            return
    yield lambda trace: (trace.link, trace.title, trace.summary, trace.date)
    yield lambda trace: trace.link and (trace.link, trace.title, trace.date)
    yield if_unique(lambda trace: (trace.link, trace.title, trace.summary))
    yield if_unique(lambda trace: trace.link and (trace.link, trace.title))
    yield if_unique(lambda trace: trace.link)
    yield lambda trace: trace.title and (trace.key, trace.title)
    yield lambda trace: trace.summary and (trace.key, trace.summary)
    # The site has changed its addresses.
    yield lambda trace: trace.date and (trace.title, trace.summary, trace.date)
    if edited:
        yield if_unique(lambda trace: trace.title if trace.on_page else None)


def _digest(text: str | None) -> int | None:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=6).digest()) if text else None
