"""What each card on a page tells of where its fields are."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from feedspiders.authoring.examples import Example, examples_of
from feedspiders.authoring.sightings import Sighting
from feedspiders.authoring.texts import Texts
from feedspiders.authoring.values import spots_of
from feedspiders.listing.context import PageContext
from feedspiders.listing.detect.found import Spot
from feedspiders.listing.detect.given import read_given_cards


class Clue(NamedTuple):
    """By field: where a card shows the value that is known of it, and where detection would look for one."""

    sighting: Sighting
    located: Mapping[str, Sequence[Spot]]
    guessed: Mapping[str, Sequence[Spot]]

    def example(self, fields: Container[str]) -> Example:
        spots = {name: found[:1] for name, found in {**self.guessed, **self.located}.items() if name in fields}
        return Example(self.sighting.card, {**spots, "mark": [Spot(self.sighting.mark)]})


def clues_for(sightings: Sequence[Sighting], context: PageContext, texts: Texts) -> list[Clue]:
    cards = (sighting.card for sighting in sightings)
    guesses = dict(examples_of(list(read_given_cards(cards, context.document, context.dates))))
    return [
        Clue(each, spots_of(each.card, each.entry, context, texts) if each.entry else {}, guesses.get(each.card, {}))
        for each in sightings
    ]
