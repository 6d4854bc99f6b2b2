"""New selectors for a redesigned page, derived from where the feed's known items now stand on it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from feedspiders.authoring.capture import examples_of
from feedspiders.authoring.fields import Example, Settings, effort_for, field_settings, items_settings
from feedspiders.authoring.paging import pagination_of
from feedspiders.authoring.sightings import Sighting, Whereabouts, find_known
from feedspiders.authoring.texts import Texts
from feedspiders.authoring.trial import Agreement, Trial
from feedspiders.authoring.values import FIELDS, spots_of
from feedspiders.config.selectors import OLDER_NAMES
from feedspiders.errors import FeedspidersError
from feedspiders.items import Entry
from feedspiders.listing.context import PageContext
from feedspiders.listing.detect.found import Spot
from feedspiders.listing.detect.given import read_given_cards
from feedspiders.listing.detect.search import detect
from feedspiders.listing.pagination import next_url

_VITAL = ("title", "url")
_LOCATING_KEYS = ("selector", "extractor", "attribute")
_FEW = 3

_Spots = Mapping[str, Sequence[Spot]]


class NotRepairableError(FeedspidersError):
    """The page does not show enough of the known items to tell where the list has gone."""


class Repair(NamedTuple):
    """`pairs` has each known item as it was and as it is read now. `agreements` says, by key, how well they match."""

    selectors: Settings
    pairs: list[tuple[Entry, Entry]]
    agreements: dict[str, Agreement]

    @property
    def merit(self) -> Agreement:
        return Agreement(*map(sum, zip(*self.agreements.values(), strict=True)))


class _Clue(NamedTuple):
    """Where a card shows the values that are known of it, and where detection would look for them."""

    sighting: Sighting
    located: _Spots
    guessed: _Spots


def repair(section: Settings, known: Sequence[Entry], context: PageContext) -> Repair:
    """`section` is the config's `selectors` as written. Whatever in it still works is left as it is."""
    texts = Texts(context.document.root)
    whereabouts = find_known(context.document, known, texts)
    _check_evidence(whereabouts, len(known), context)
    sightings = whereabouts.sightings
    clues = [_clue(*pair, context, texts) for pair in zip(sightings, _guesses(sightings, context), strict=True)]
    keys = _keys(section)
    fields = {*FIELDS} if context.config.selectors and context.config.selectors.items.enhance else {*keys.values()}
    selectors = (
        section["items"]["selector"],
        items_settings(context.document.root, [_example(c, fields) for c in clues]),
    )
    kept, *others = (
        _with_fields(_with_items(section, selector, context), keys, clues, Trial(selector, sightings, context))
        for selector in dict.fromkeys(filter(None, selectors))
    )
    best = others[0] if others and not kept.merit.will_do(others[0].merit) else kept
    if 2 * len(best.pairs) < sum(bool(sighting.entry) for sighting in sightings):
        raise NotRepairableError("its known items are on the page, but no selector tells them from the rest")
    return best


def _check_evidence(whereabouts: Whereabouts, known: int, context: PageContext) -> None:
    found = [sighting for sighting in whereabouts.sightings if sighting.entry]
    if not found:
        raise NotRepairableError(f"none of its {known} known items is on the page, by title or by link")
    if 2 * len(found) < known and (whereabouts.is_aside or len(found) < _FEW):
        # Old items linger in a sidebar or a teaser box after the list itself has moved on.
        listed = {item.source.card for item in detect(context.document, context.dates).items if item.source}
        if listed and all(listed.isdisjoint((mark, *mark.iterancestors())) for _, mark, _ in found):
            raise NotRepairableError(f"the page shows {len(found)} of its {known} known items, none in its main list")


def _guesses(sightings: Sequence[Sighting], context: PageContext) -> list[_Spots]:
    items = list(read_given_cards((sighting.card for sighting in sightings), context.document, context.dates))
    by_card = dict(examples_of(items))
    return [by_card.get(sighting.card, {}) for sighting in sightings]


def _clue(sighting: Sighting, guessed: _Spots, context: PageContext, texts: Texts) -> _Clue:
    return _Clue(sighting, spots_of(sighting.card, sighting.entry, context, texts) if sighting.entry else {}, guessed)


def _example(clue: _Clue, fields: set[str]) -> Example:
    spots = {name: found[:1] for name, found in {**clue.guessed, **clue.located}.items() if name in fields}
    return Example(clue.sighting.card, {**spots, "mark": [Spot(clue.sighting.mark)]})


def _keys(section: Settings) -> dict[str, str]:
    """The section's keys whose values the feed remembers, each with the field that it fills."""
    keys = {key: field for key in section if (field := OLDER_NAMES.get(key, key)) in FIELDS and section[key]}
    if categories := keys.pop("categories", None) and section["categories"]:
        names = [categories] if isinstance(categories, str) else categories
        keys |= {name: "categories" for name in names if name not in keys and name in section}
    # `enhance` may have been finding these two by itself, and may no longer.
    return keys | {field: field for field in _VITAL if field not in keys.values()}


def _with_items(section: Settings, selector: str, context: PageContext) -> Settings:
    items = section["items"] | {"selector": selector}
    paging = context.config.selectors and context.config.selectors.items.pagination
    if selector != section["items"]["selector"] and paging and paging.max_pages > 1 and not next_url(context, 1):
        found = pagination_of(context.document)
        items["pagination"] = found | {"max_pages": paging.max_pages} if found else items["pagination"]
    return section | {"items": items}


def _with_fields(section: Settings, keys: Mapping[str, str], clues: Sequence[_Clue], trial: Trial) -> Repair:
    for key, field in keys.items():
        if key == "items" or (section.get(key) or {}).get("extractor") == "static":
            continue
        proposals = [section | {key: each} for each in _proposals(section.get(key) or {}, field, clues, trial)]
        agreements = [trial.agreement(proposal, field) for proposal in proposals]
        if proposals and not trial.agreement(section, field).will_do(best := max(agreements)):
            section = proposals[agreements.index(best)]
    pairs = [(old, new) for old, new in trial.read(section) if new]
    return Repair(section, pairs, {key: trial.agreement(section, field) for key, field in keys.items()})


def _proposals(old: Settings, field: str, clues: Sequence[_Clue], trial: Trial) -> Iterator[Settings]:
    """The smallest change first: a new place for the value, and only then the loss of its post-processors."""
    each = None if field == "categories" else 1
    located = [spot for clue in clues for spot in clue.located.get(field, ())[:each]]
    guessed = [spot for clue in clues for spot in clue.guessed.get(field, ())]
    for spots in (located, guessed):
        if place := field_settings(trial.items, spots, effort_for(field)):
            if (
                old.get("extractor") in ("html", "text")
                and "attribute" not in place
                and place.get("extractor") != "href"
            ):
                place["extractor"] = old["extractor"]
            settings = {key: value for key, value in (old | place).items() if key in place or key not in _LOCATING_KEYS}
            yield settings
            if "post_process" in settings:
                yield {key: value for key, value in settings.items() if key != "post_process"}
