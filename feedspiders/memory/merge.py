"""A feed's next items, from those it has and those on its page."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import count

from feedspiders.config.model import FeedConfig
from feedspiders.items import Entry
from feedspiders.listing.entries import guid_of
from feedspiders.markup.urls import link_key
from feedspiders.memory.recognise import has_chosen_guids, recognise, trace_of
from feedspiders.state.records import Gone, History, Trace

Item = tuple[Entry, Trace]


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """What a run saw of a listing, on the pages at `urls`. `is_partial` says that it has more, which were not read.

    `unselected` is set if the config has been edited: the links and texts of the pages, less those of `entries`.
    """

    entries: Sequence[Entry]
    urls: Set[str] = frozenset()
    is_partial: bool = False
    has_moved: bool = False
    unselected: Set[str] | None = None


@dataclass(frozen=True, slots=True)
class Merged:
    """A new item that has no date still has none: its article may give one."""

    items: list[Item]
    gone: list[Gone]
    new: int


def merge(
    config: FeedConfig, sight: Sight, history: History | None, find_gone: Callable[[Sequence[Trace]], Sequence[Gone]]
) -> Merged:
    edited = sight.unselected is not None
    listing_links = {link_key(url.partition("#")[0]) for url in sight.urls}
    seen = [(entry, trace_of(entry, listing_links)) for entry in sight.entries]
    if not has_chosen_guids(config):
        seen = _shown_once(seen)
    traces = [trace for _, trace in seen]

    held = {item[1].guid: item for item in zip(history.feed.entries, history.traces, strict=True)} if history else {}
    # A page that could not be read must not cost its items their places.
    places = max(config.history.max_items, len(held) if sight.is_partial and not edited else 0)
    gone = find_gone(traces) if history else ()
    dates = {item.trace.guid: item.published for item in gone} | {guid: held[guid][0].published for guid in held}
    known = [trace for _, trace in held.values()] + [item.trace for item in gone]
    matches = recognise(config, traces, known, edited=edited or sight.has_moved)

    on_page = []
    for index, (entry, trace) in enumerate(seen):
        if match := matches.get(index):
            before = held.pop(match.guid, None)
            # A link that differs only in its tracking parameters must not rewrite the feed.
            url = before[0].url if before and match.link and match.link == trace.link and not edited else entry.url
            entry_now = replace(entry, guid=match.guid, published=dates[match.guid], url=url)
        else:
            guid = next(guid for guid in _guids(trace) if guid not in dates)
            dates[guid] = entry.published
            entry_now = entry if guid == entry.guid else replace(entry, guid=guid)
        on_page.append((entry_now, trace if trace.guid == entry_now.guid else replace(trace, guid=entry_now.guid)))

    staying = [item for item in held.values() if sight.unselected is None or _survives(item, config, sight.unselected)]
    staying = staying[: max(0, places - len(on_page))]
    for _, trace in staying:
        del held[trace.guid]
    return Merged(
        items=on_page + [(entry, replace(trace, on_page=False)) for entry, trace in staying],
        gone=[Gone(trace, entry.published) for entry, trace in held.values()],
        new=len(seen) - len(matches),
    )


def _shown_once(seen: list[Item]) -> list[Item]:
    """A page may show an item twice, as a feature and in its list, under two `id`s."""
    dates: dict[tuple[int, int | None], set[int | None]] = {}
    kept = []
    for entry, trace in seen:
        earlier = dates.setdefault((trace.link, trace.title), set()) if trace.link else set()
        if not earlier or (trace.date and earlier.isdisjoint((None, trace.date))):
            earlier.add(trace.date)
            kept.append((entry, trace))
    return kept


def _guids(trace: Trace) -> Iterator[str]:
    """The config's guid, then others, for when an older item has it."""
    yield trace.guid
    for attempt in count():
        yield guid_of(f"{trace.guid} {trace.link} {trace.title} {trace.summary} {trace.date} {attempt}")


def _survives(item: Item, config: FeedConfig, unselected: Set[str]) -> bool:
    entry, trace = item
    is_still_shown = entry.title in unselected or (trace.link and entry.url and link_key(entry.url) in unselected)
    return not (trace.on_page and is_still_shown) and config.filter.accepts(entry)
