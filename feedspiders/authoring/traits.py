"""The conditions that an element meets, and the selector that some of them make together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from enum import Enum
from itertools import islice, takewhile
from typing import NamedTuple

from feedspiders.authoring.hooks import POSITIONAL, STYLING, Hook, hooks_of, id_hook
from feedspiders.markup.tree import Element

_VAGUENESS = 3.0
_MAX_RELATIVES = 60


class Relation(Enum):
    """Where a hook is, seen from the element. The value writes it as CSS, and they are written in this order."""

    INSIDE = "{} "
    GRANDCHILD_OF = "{} > * > "
    CHILD_OF = "{} > "
    AFTER = "{} + "
    IS = "{}"
    IS_NOT = ":not({})"
    HAS = ":has({})"
    HAS_CHILD = ":has(> {})"


_COSTS = dict(zip(Relation, (0.3, 3.0, 0.2, 2.0, 0.0, 2.0, 1.5, 2.0), strict=True))
# CSS has room for one of each of these groups before an element.
_EXCLUSIVE = ({Relation.INSIDE, Relation.GRANDCHILD_OF, Relation.CHILD_OF}, {Relation.AFTER})


class Trait(NamedTuple):
    relation: Relation
    hook: Hook


class Pattern(NamedTuple):
    """The elements that have all of some traits."""

    traits: tuple[Trait, ...]

    @property
    def cost(self) -> float:
        is_vague = not any(hook.is_telling and relation is not Relation.IS_NOT for relation, hook in self.traits)
        return sum(hook.cost + _COSTS[relation] for relation, hook in self.traits) + is_vague * _VAGUENESS

    @property
    def css(self) -> str:
        ordered = sorted(self.traits, key=lambda trait: (trait.hook.css[0] in ".#[:", trait.hook.css[0] == ":"))
        return "".join(
            relation.value.format(hook.css) for relation in Relation for kind, hook in ordered if kind is relation
        )

    def can_take(self, trait: Trait) -> bool:
        taken = {own.relation for own in self.traits}
        return trait not in self.traits and not any(trait.relation in group and taken & group for group in _EXCLUSIVE)


class Traits:
    """An index of all the `elements` that a selector can see, which come in document order.

    With `single`, one element is looked for in each item or page, so its id and its position may serve too.
    """

    def __init__(self, elements: Iterable[Element], *, single: bool) -> None:
        self._single = single
        self._hooks: dict[Element, list[Hook]] = {}
        self._holders: defaultdict[Hook, set[Element]] = defaultdict(set)
        self._having: dict[Trait, Set[Element]] = {}
        places: dict[Element | None, int] = {}
        for element in elements:
            hooks = self._hooks[element] = [*hooks_of(element), *filter(None, [id_hook(element)])]
            if single:
                place = places[element] = places.get(element.getprevious(), 0) + 1
                hooks.extend(_positions(element, place))
            for hook in hooks:
                self._holders[hook].add(element)

    def own(self, element: Element) -> Iterator[Trait]:
        hooks = self._hooks[element]
        return (Trait(Relation.IS, hook) for hook in hooks if self._single or not hook.css.startswith("#"))

    def around(self, element: Element) -> set[Trait]:
        """The traits of an element that come from itself and its nearer relatives."""
        above = list(islice(takewhile(self._hooks.__contains__, element.iterancestors()), _MAX_RELATIVES))
        traits = set(self.own(element))
        for relation, relatives in (
            (Relation.INSIDE, above),
            (Relation.CHILD_OF, above[:1]),
            (Relation.GRANDCHILD_OF, above[1:2]),
        ):
            traits.update(Trait(relation, hook) for relative in relatives for hook in self._hooks[relative])
        for relation, others in (
            (Relation.AFTER, islice(element.itersiblings(preceding=True), 1)),
            (Relation.HAS, islice(element.iterdescendants(), _MAX_RELATIVES)),
            (Relation.HAS_CHILD, islice(element, _MAX_RELATIVES)),
        ):
            traits.update(Trait(relation, hook) for other in others for hook in hooks_of(other))
        return traits

    def narrow(self, elements: Set[Element], trait: Trait) -> Set[Element]:
        """Those of the elements that have the trait."""
        if trait not in self._having:
            self._having[trait] = _related(self._holders[trait.hook], trait.relation)
        having = self._having[trait]
        return elements - having if trait.relation is Relation.IS_NOT else elements & having


def _related(holders: set[Element], relation: Relation) -> set[Element]:
    match relation:
        case Relation.INSIDE:
            return _reached(holders, list)
        case Relation.GRANDCHILD_OF:
            return {inner for holder in holders for child in holder for inner in child}
        case Relation.CHILD_OF:
            return {child for holder in holders for child in holder}
        case Relation.AFTER:
            return {after for holder in holders if (after := holder.getnext()) is not None}
        case Relation.HAS:
            return _reached(holders, _parent)
        case Relation.HAS_CHILD:
            return {parent for holder in holders for parent in _parent(holder)}
    return holders


def _reached(starts: set[Element], step: Callable[[Element], list[Element]]) -> set[Element]:
    reached: set[Element] = set()
    while starts := {relative for element in starts for relative in step(element)} - reached:
        reached |= starts
    return reached


def _parent(element: Element) -> list[Element]:
    return list(islice(element.iterancestors(), 1))


def _positions(element: Element, place: int) -> Iterator[Hook]:
    css, cost = (f":nth-child({place})", POSITIONAL) if place > 1 else (":first-child", STYLING)
    yield Hook(css, cost, is_telling=False)
    if element.getnext() is None:
        yield Hook(":last-child", STYLING + 1, is_telling=False)
