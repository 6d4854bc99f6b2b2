"""The conditions that an element meets, and the selector that some of them make together."""

from collections.abc import Container, Iterable, Iterator
from enum import Enum
from functools import cache
from itertools import islice
from typing import NamedTuple

from feedspiders.authoring.hooks import GENERATED, STYLING, Hook, hooks_of, id_hook
from feedspiders.markup.tree import Element

_VAGUENESS = 3.0
_MAX_RELATIVES = 60


class Relation(Enum):
    """Where a hook is, seen from the element. The value writes it as CSS, and they are written in this order."""

    INSIDE = "{} "
    CHILD_OF = "{} > "
    AFTER = "{} + "
    IS = "{}"
    IS_NOT = ":not({})"
    HAS = ":has({})"
    HAS_CHILD = ":has(> {})"

    __hash__ = object.__hash__  # Enum's own is written in Python, and traits are hashed by the million


_COSTS = dict(zip(Relation, (0.3, 0.2, 2.0, 0.0, 2.0, 1.5, 2.0), strict=True))
_COMBINATORS = (Relation.INSIDE, Relation.CHILD_OF, Relation.AFTER)


class Trait(NamedTuple):
    relation: Relation
    hook: Hook


class Rule(NamedTuple):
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
        return trait.relation not in _COMBINATORS or all(trait.relation is not own.relation for own in self.traits)


class Traits:
    """Works out each element's traits once. A selector that runs in one of `scopes` sees nothing above it.

    With `single`, one element is looked for in each scope, so its id and its position may serve too.
    """

    def __init__(self, scopes: Container[Element], *, single: bool) -> None:
        self._scopes = scopes
        self._single = single
        self._hooks = cache(hooks_of)
        self.of = cache(self._of)

    def own(self, element: Element) -> Iterator[Trait]:
        hooks = self._landmarks(element) if self._single else self._hooks(element)
        return _related(Relation.IS, hooks)

    def _of(self, element: Element) -> frozenset[Trait]:
        traits = set(self.own(element))
        above = list(islice(self._ancestors(element), _MAX_RELATIVES))
        traits.update(_related(Relation.INSIDE, set().union(*map(self._landmarks, above))))
        if above:
            traits.update(_related(Relation.CHILD_OF, self._landmarks(above[0])))
        for relation, relatives in (
            (Relation.AFTER, islice(element.itersiblings(preceding=True), 1)),
            (Relation.HAS, element.iterdescendants()),
            (Relation.HAS_CHILD, element.iterchildren()),
        ):
            traits.update(_related(relation, set().union(*map(self._hooks, islice(relatives, _MAX_RELATIVES)))))
        if self._single:
            traits.update(_related(Relation.IS, _positions(element)))
            traits.update(_related(Relation.CHILD_OF, _positions(above[0]) if above else ()))
        return frozenset(traits)

    def _ancestors(self, element: Element) -> Iterator[Element]:
        for ancestor in element.iterancestors():
            if ancestor in self._scopes:
                return
            yield ancestor

    def _landmarks(self, element: Element) -> frozenset[Hook]:
        hook = id_hook(element)
        return self._hooks(element) | {hook} if hook else self._hooks(element)


def _related(relation: Relation, hooks: Iterable[Hook]) -> Iterator[Trait]:
    return (Trait(relation, hook) for hook in hooks)


def _positions(element: Element) -> Iterator[Hook]:
    before = len(list(islice(element.itersiblings(preceding=True), _MAX_RELATIVES)))
    if before < _MAX_RELATIVES:
        css, cost = (f":nth-child({before + 1})", GENERATED) if before else (":first-child", STYLING)
        yield Hook(css, cost, is_telling=False)
    if element.getnext() is None:
        yield Hook(":last-child", STYLING + 1, is_telling=False)
