"""Telling whether an element stands on its page as some others do."""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice

from feedspiders.authoring.hooks import id_hook
from feedspiders.listing.detect.names import first_class, words_in
from feedspiders.markup.tree import Element

_MAX_SIBLINGS = 30


def likeness_to(marks: list[Element]) -> Callable[[Element], bool]:
    """A test for what all the marks have in common, level by level. It is for elements that are as deep as they."""
    levels = zip(*([mark, *mark.iterancestors()] for mark in marks), strict=True)
    shared = [
        (height, aspect, aspect(level[0]))
        for height, level in enumerate(levels)
        for aspect in _aspects(level, height)
        if len(set(map(aspect, level))) == 1
    ]

    def is_alike(element: Element) -> bool:
        line = [element, *element.iterancestors()]
        return all(aspect(line[height]) == value for height, aspect, value in shared)

    return is_alike


def _aspects(level: Sequence[Element], height: int) -> list[Callable[[Element], Hashable]]:
    if len(level) == 1:
        return [_column, first_class] if height == 1 else [_column]
    if len(set(level)) == 1:
        return [_names]
    is_inside_cards = len({element.getparent() for element in level}) == len(level)
    return [first_class, _rank] if is_inside_cards else [first_class]


def _names(element: Element) -> Hashable:
    return words_in(element.get("class", "")), id_hook(element)


def _rank(element: Element) -> int:
    earlier = islice(element.itersiblings(str(element.tag), preceding=True), _MAX_SIBLINGS)
    return sum(first_class(sibling) == first_class(element) for sibling in earlier)


def _column(element: Element) -> int:
    return _rank(element) if element.tag == "td" else 0
