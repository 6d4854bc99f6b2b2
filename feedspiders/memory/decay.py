"""Noticing that a feed still builds, but has lost a field."""

from collections.abc import Sequence

from feedspiders.items import Entry

_CONFIG_NAMES = {
    "title": "title",
    "url": "url",
    "summary": "description",
    "published": "published_at",
    "author": "author",
    "categories": "categories",
    "image": "image",
    "enclosure": "enclosure",
}
_USUALLY = 0.8


def review(entries: Sequence[Entry], filled_before: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The fields that the page has ever filled in most items, and a warning for each that it now fills in none."""
    if not entries:
        return tuple(filled_before), []
    counts = {name: sum(bool(getattr(entry, field)) for entry in entries) for field, name in _CONFIG_NAMES.items()}
    filled = tuple(name for name in counts if name in filled_before or counts[name] >= _USUALLY * len(entries))
    lost = (name for name in filled if not counts[name])
    return filled, [
        f"`{name}` used to be filled, and is now empty in every item; the page may have changed." for name in lost
    ]
