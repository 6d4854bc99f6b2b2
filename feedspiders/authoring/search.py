"""The search for the selector that matches some examples, little else, and will go on doing so.

A pattern starts from one hook of the examples and takes on traits for as long as they rid it of enough strays to be
worth their cost. Further patterns are added, after commas, for the examples that it leaves out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache
from random import Random
from typing import NamedTuple

from feedspiders.authoring.traits import Pattern, Relation, Trait, Traits
from feedspiders.markup.tree import Element

_STRAY_WEIGHT = 1.5
_MAX_STARTS, _MAX_TRAITS, _MAX_SAMPLE = 14, 4, 100


class Effort(NamedTuple):
    """`cost_weight` is the share of the examples that a pattern must put right for each point of its cost."""

    max_patterns: int
    cost_weight: float


THOROUGH, BRIEF = Effort(8, 0.002), Effort(2, 0.008)


class _Fit(NamedTuple):
    merit: float
    pattern: Pattern
    hits: Set[Element]
    strays: Set[Element]


class Search:
    """`examples` numbers each element by the example that it stands for, since several may do for one.

    To match one of `strays` is a fault, and spoils the example that it is numbered with. Both come in a fixed order,
    so that a page always gives the same selector.
    """

    def __init__(
        self,
        examples: Mapping[Element, int],
        strays: Mapping[Element, int | None],
        traits: Traits,
        effort: Effort = THOROUGH,
    ) -> None:
        self._effort = effort
        self._examples = examples
        self._strays = {stray: number for stray, number in strays.items() if stray not in examples}
        self._traits = traits
        self._around = cache(traits.around)
        self._total = len(set(examples.values()))
        self._covered: set[int] = set()

    def selector(self) -> str | None:
        patterns: list[str] = []
        everything = _Fit(0, Pattern(()), set(self._examples), set(self._strays))
        while len(patterns) < self._effort.max_patterns and len(self._covered) < self._total:
            best = _best(map(self._refined, self._starts(everything)))
            if best is None or (patterns and best.merit <= 0):
                break
            patterns.append(best.pattern.css)
            self._covered.update(self._examples[hit] for hit in best.hits)
            self._covered.update(number for stray in best.strays if (number := self._strays[stray]) is not None)
        return ", ".join(patterns) or None

    def _starts(self, everything: _Fit) -> list[_Fit]:
        wanted = [element for element, number in self._examples.items() if number not in self._covered]
        fits = [self._with(everything, trait) for trait in _commonest(wanted, self._traits.own)]
        fits.sort(key=lambda fit: (-self._gain(fit.hits), fit.pattern.cost, fit.pattern.css))
        return fits[:_MAX_STARTS]

    def _refined(self, fit: _Fit) -> _Fit:
        best = fit
        while len(fit.pattern.traits) < _MAX_TRAITS and (narrower := _best(self._narrower(fit))):
            # A step that does not pay may lead to one that does, but only while there are strays to lose.
            if narrower.merit <= fit.merit and len(narrower.strays) == len(fit.strays):
                break
            fit = narrower
            best = fit if fit.merit > best.merit else best
        return best

    def _narrower(self, fit: _Fit) -> Iterator[_Fit]:
        hits = list(filter(fit.hits.__contains__, self._examples))
        strays = list(filter(fit.strays.__contains__, self._strays))
        shared = _commonest(hits, self._around, least_share=0.25)
        absent = [Trait(Relation.IS_NOT, own.hook) for own in _commonest(strays, self._traits.own)[:_MAX_STARTS]]
        return (self._with(fit, trait) for trait in (*shared, *absent) if fit.pattern.can_take(trait))

    def _with(self, fit: _Fit, trait: Trait) -> _Fit:
        pattern = Pattern((*fit.pattern.traits, trait))
        hits, strays = self._traits.narrow(fit.hits, trait), self._traits.narrow(fit.strays, trait)
        gain, covered = self._gain(hits), len(self._covered)
        # To match an example twice, or again, is as bad as a stray.
        faults = len(strays) + len(hits) - gain
        share = (covered + gain) / (self._total + _STRAY_WEIGHT * faults) - covered / self._total
        return _Fit(share - self._effort.cost_weight * pattern.cost, pattern, hits, strays)

    def _gain(self, hits: Iterable[Element]) -> int:
        return len(set(map(self._examples.__getitem__, hits)) - self._covered)


def _commonest(
    elements: list[Element], traits_of: Callable[[Element], Iterable[Trait]], least_share: float = 0
) -> list[Trait]:
    """A sample is enough to propose traits, since each is then tried on all the elements."""
    sample = elements if len(elements) <= _MAX_SAMPLE else Random(0).sample(elements, _MAX_SAMPLE)
    counts = Counter(trait for element in sample for trait in traits_of(element))
    common = [trait for trait, count in counts.items() if count >= least_share * len(sample)]
    return sorted(common, key=lambda trait: (-counts[trait], trait.hook.cost, trait.hook.css))


def _best(fits: Iterable[_Fit]) -> _Fit | None:
    fits = [fit for fit in fits if fit.hits]
    merit = max((fit.merit for fit in fits), default=0)
    return min((fit for fit in fits if fit.merit == merit), key=lambda fit: fit.pattern.css, default=None)
