"""Trying a `selectors` section on the known items of a page, with the reader that builds feeds."""

from collections.abc import Sequence
from typing import NamedTuple

from feedspiders.authoring.fields import Settings
from feedspiders.authoring.sightings import Sighting
from feedspiders.authoring.values import value_of
from feedspiders.config.selectors import Selectors
from feedspiders.items import Entry
from feedspiders.listing.context import PageContext
from feedspiders.listing.entries import build_entry
from feedspiders.listing.selected import read_items
from feedspiders.markup.css import select_elements
from feedspiders.markup.tree import Element

_ENOUGH = 0.8


class Agreement(NamedTuple):
    """Of the known items that had a value: how many have the same one now, and how many have any."""

    same: int
    filled: int
    known: int

    def will_do(self, best: "Agreement") -> bool:
        """Sites edit their items, and a relative date is never read the same twice."""
        return self.same >= _ENOUGH * best.same if best.same else bool(self.filled) or not best.filled


class Trial:
    """One choice of the items' selector."""

    def __init__(self, selector: str, sightings: Sequence[Sighting], context: PageContext) -> None:
        self._context = context
        self.items = select_elements(context.document.root, selector)
        self.known: dict[Element, Entry] = {}
        items = set(self.items)
        for _, mark, entry in sightings:
            item = next(filter(items.__contains__, (mark, *mark.iterancestors())), None)
            if entry and item is not None:
                self.known.setdefault(item, entry)

    def read(self, section: Settings) -> list[tuple[Entry, Entry | None]]:
        """Each known item as it was, and as the section reads it."""
        items = read_items(list(self.known), Selectors.model_validate(section), self._context)
        entries = (build_entry(item, self._context.document.page.url) for item in items)
        return list(zip(self.known.values(), entries, strict=True))

    def agreement(self, section: Settings, field: str) -> Agreement:
        pairs = [(value_of(old, field), new and value_of(new, field)) for old, new in self.read(section)]
        pairs = [(old, new) for old, new in pairs if old]
        return Agreement(sum(old == new for old, new in pairs), sum(bool(new) for _, new in pairs), len(pairs))
