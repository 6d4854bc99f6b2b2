"""A listing page to its channel and entries."""

from collections import Counter
from dataclasses import dataclass, field

from feedspiders.items import Channel, Entry


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    channel: Channel
    entries: tuple[Entry, ...]
    next_url: str | None = None
    unreadable: Counter[str] = field(default_factory=Counter)
    links: frozenset[str] = frozenset()
    follow_ups: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
