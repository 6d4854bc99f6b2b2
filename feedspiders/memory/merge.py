"""A feed's next items, from those it has and those on its page."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

from feedspiders.config.model import FeedConfig
from feedspiders.items import Entry
from feedspiders.listing.entries import guid_of
from feedspiders.markup.urls import link_key
from feedspiders.memory.recognise import recognise, trace_of
from feedspiders.state.records import Gone, History, Trace

Item = tuple[Entry, Trace]


@dataclass(frozen=True, slots=True)
class Merged:
    """A new item that has no date still has none: its article may give one."""

    items: list[Item]
    gone: list[Gone]
    new: int


def merge(
    config: FeedConfig,
    entries: Sequence[Entry],
    history: History | None,
    find_gone: Callable[[Sequence[Trace]], Sequence[Gone]],
    links_after_edit: Set[str] | None,
) -> Merged:
    """`links_after_edit` is every link on the page if the config has been edited since `history`, else None."""
    by_key = config.sets_identity or (config.selectors is None and config.auto_source is None)
    listing_link = link_key(config.channel.url)
    seen = [(entry, trace_of(entry, listing_link)) for entry in entries]
    if not by_key:
        seen = _shown_once(seen)
    traces = [trace for _, trace in seen]

    held = {item[1].guid: item for item in zip(history.feed.entries, history.traces, strict=True)} if history else {}
    gone = find_gone(traces) if history else ()
    dates = {item.trace.guid: item.published for item in gone} | {guid: held[guid][0].published for guid in held}
    known = [trace for _, trace in held.values()] + [item.trace for item in gone]
    matches = recognise(traces, known, by_key=by_key, edited=links_after_edit is not None)

    on_page = []
    for index, (entry, trace) in enumerate(seen):
        if match := matches.get(index):
            before = held.pop(match.guid, None)
            # A link that differs only in its tracking parameters must not rewrite the feed.
            url = before[0].url if before and match.link and match.link == trace.link else entry.url
            entry_now = replace(entry, guid=match.guid, published=dates[match.guid], url=url)
        else:
            guid = next(guid for guid in _guids(trace) if guid not in dates)
            dates[guid] = entry.published
            entry_now = entry if guid == entry.guid else replace(entry, guid=guid)
        on_page.append((entry_now, trace if trace.guid == entry_now.guid else replace(trace, guid=entry_now.guid)))

    staying = [item for item in held.values() if links_after_edit is None or _survives(item, config, links_after_edit)]
    staying = staying[: max(0, config.history.max_items - len(on_page))]
    for _, trace in staying:
        del held[trace.guid]
    return Merged(
        items=on_page + [(entry, replace(trace, on_page=False)) for entry, trace in staying],
        gone=[Gone(trace, entry.published) for entry, trace in held.values()],
        new=len(seen) - len(matches),
    )


def _shown_once(seen: list[Item]) -> list[Item]:
    """A page may show an item twice, as a feature and in its list, under two `id`s."""
    dates: dict[tuple[str, str | None], set[datetime | None]] = {}
    kept = []
    for entry, trace in seen:
        earlier = dates.setdefault((trace.link, trace.title), set()) if trace.link else set()
        if not earlier or (entry.published and earlier.isdisjoint((None, entry.published))):
            earlier.add(entry.published)
            kept.append((entry, trace))
    return kept


def _guids(trace: Trace) -> Iterator[str]:
    """The config's guid, then others, for when an older item has it."""
    yield trace.key
    for attempt in count():
        yield guid_of(f"{trace.key} {trace.link} {trace.title} {trace.summary_hash} {attempt}")


def _survives(item: Item, config: FeedConfig, links: Set[str]) -> bool:
    entry, trace = item
    is_no_longer_selected = trace.on_page and trace.link in links
    return not is_no_longer_selected and config.filter.accepts(entry)
