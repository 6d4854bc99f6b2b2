"""Telling which of a page's items have been seen before."""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from feedspiders.items import Entry
from feedspiders.markup.urls import link_key
from feedspiders.state.records import Trace

Likeness = Callable[[Trace], Hashable | None]


def trace_of(entry: Entry, listing_link: str) -> Trace:
    """`listing_link` is the `link_key` of the listing itself, which is no item's own."""
    link = entry.url and link_key(entry.url)
    return Trace(
        guid=entry.guid,
        key=entry.guid,
        link=link if link != listing_link else None,
        title=entry.title,
        summary_hash=zlib.crc32((entry.summary or "").encode()),
    )


def recognise(seen: Sequence[Trace], known: Sequence[Trace], *, by_key: bool, edited: bool) -> dict[int, Trace]:
    """The known item for each index of `seen` that has one. The surest likeness is tried first.

    `by_key` says that the guids were chosen to identify items. Otherwise they may hold an element's `id`, which on
    real pages is often its position or random. After an edit to the config, any of the values may be read anew.
    """
    tests: list[Likeness] = [_key] if by_key else []
    if not by_key or edited:
        tests += [_everything, _link_and_title, _unique(_link, seen), _key]
    if edited:
        tests.append(_unique(_title, seen))

    found: dict[int, Trace] = {}
    left = {trace.guid: trace for trace in known}
    for likeness in tests:
        if len(found) == len(seen):
            break
        candidates = defaultdict[Hashable, deque[Trace]](deque)
        for trace in left.values():
            candidates[likeness(trace)].append(trace)
        candidates.pop(None, None)
        for index, trace in enumerate(seen):
            if index not in found and (alike := candidates.get(likeness(trace))):
                found[index] = left.pop(alike.popleft().guid)
    return found


def _key(trace: Trace) -> Hashable:
    return trace.key


def _everything(trace: Trace) -> Hashable:
    return trace.link, trace.title, trace.summary_hash


def _link_and_title(trace: Trace) -> Hashable | None:
    return (trace.link, trace.title) if trace.link else None


def _link(trace: Trace) -> Hashable | None:
    return trace.link


def _title(trace: Trace) -> Hashable | None:
    return trace.title


def _unique(likeness: Likeness, seen: Sequence[Trace]) -> Likeness:
    """What several items of the page share identifies none of them."""
    counts = Counter(map(likeness, seen))
    return lambda trace: value if counts[value := likeness(trace)] == 1 else None
