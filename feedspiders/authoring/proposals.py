"""New settings for the fields that no longer give what they gave."""

from collections.abc import Iterator, Mapping, Sequence

from feedspiders.authoring.clues import Clue
from feedspiders.authoring.fields import Settings, effort_for, field_settings
from feedspiders.authoring.trial import Agreement, Trial
from feedspiders.authoring.values import FIELDS
from feedspiders.config.selectors import OLDER_NAMES, Selectors

VITAL = ("title", "url")

_LOCATING_KEYS = ("selector", "extractor", "attribute")


def remembered_keys(section: Settings) -> dict[str, str]:
    """The section's keys whose values a feed remembers, each with the field that it fills."""
    selectors = Selectors.model_validate(section)
    keys = {key: field for key in selectors.written if (field := OLDER_NAMES.get(key, key)) in FIELDS}
    keys |= {key: "categories" for key in selectors.categories if key in selectors.written and key not in keys}
    # `enhance` may have been finding these two by itself, and may no longer.
    return keys | {field: field for field in VITAL if selectors.items.enhance and field not in keys.values()}


def with_fields_mended(section: Settings, keys: Mapping[str, str], clues: Sequence[Clue], trial: Trial) -> Settings:
    for key, field in keys.items():
        old = section.get(key) or {}
        proposals = [section | {key: settings} for settings in _proposals(old, field, clues, trial)]
        merits = [_merit(each, key, field, trial) for each in proposals]
        if proposals and not trial.agreement(section, field).will_do((best := max(merits))[1]):
            section = proposals[merits.index(best)]
    return section


def _merit(section: Settings, key: str, field: str, trial: Trial) -> tuple[bool, Agreement, int]:
    agreement = trial.agreement(section, field)
    # Where nearly all links have moved, new ones for every item beat the few old ones that are left.
    is_usable = field not in VITAL or agreement.is_mostly_filled
    # A few known items may share a quirk, so of two that serve them equally, the one that reaches more items wins.
    return is_usable, agreement, trial.reach(section[key].get("selector"))


def _proposals(old: Settings, field: str, clues: Sequence[Clue], trial: Trial) -> Iterator[Settings]:
    """The smallest change first: a new place for the value, and only then the loss of its post-processors."""
    each = None if field == "categories" else 1
    located = [spot for clue in clues for spot in clue.located.get(field, ())[:each]]
    guessed = [spot for clue in clues for spot in clue.guessed.get(field, ())]
    for spots in (located, guessed) if old.get("extractor") != "static" else ():
        if place := field_settings(trial.items, spots, effort_for(field)):
            if old.get("extractor") in ("html", "text") and place.get("extractor", "text") == "text":
                place["extractor"] = old["extractor"]
            settings = {key: value for key, value in (old | place).items() if key in place or key not in _LOCATING_KEYS}
            yield settings
            if "post_process" in settings:
                yield {key: value for key, value in settings.items() if key != "post_process"}
