"""The search for the selector that matches some examples, little else, and will go on doing so.

A rule starts from one hook of the examples and takes on traits for as long as they rid it of enough strays to be
worth their cost. Further rules are added, after commas, for the examples that it leaves out.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from feedspiders.authoring.traits import Relation, Rule, Trait, Traits
from feedspiders.markup.tree import Element

_STRAY_WEIGHT = 1.5
_COST_WEIGHT = 0.002  # so a generated class must put one example in fifty right, and a position too
_MAX_STARTS, _MAX_TRAITS, _MAX_STRAYS = 14, 4, 400


class _Fit(NamedTuple):
    merit: float
    rule: Rule
    hits: Sequence[Element]
    strays: Sequence[Element]


class Search:
    """`examples` numbers each element by the example that it stands for, since several may do for one.

    `is_stray` says whether it is a fault to match another of the `elements`.
    """

    def __init__(
        self,
        elements: Iterable[Element],
        examples: Mapping[Element, int],
        is_stray: Callable[[Element], bool],
        traits: Traits,
    ) -> None:
        self._examples = examples
        self._traits = traits
        self._total = len(set(examples.values()))
        self._covered: set[int] = set()
        self._strays: defaultdict[Trait, list[Element]] = defaultdict(list)
        for element in elements:
            if element not in examples and is_stray(element):
                for trait in traits.own(element):
                    self._strays[trait].append(element)

    def selector(self, max_rules: int) -> str | None:
        rules: list[str] = []
        while len(rules) < max_rules and len(self._covered) < self._total:
            best = _best(map(self._refined, self._starts()))
            if best is None or (rules and best.merit <= 0):
                break
            rules.append(best.rule.css)
            self._covered.update(self._examples[hit] for hit in best.hits)
        return ", ".join(rules) or None

    def _starts(self) -> Iterator[_Fit]:
        hits: defaultdict[Trait, list[Element]] = defaultdict(list)
        for element in self._examples:
            for trait in self._traits.own(element):
                hits[trait].append(element)
        gains = {trait: self._gain(elements) for trait, elements in hits.items()}
        ranked = sorted(gains, key=lambda trait: (-gains[trait], trait.hook.cost, trait.hook.css))
        for trait in ranked[:_MAX_STARTS]:
            strays = self._strays[trait]
            if gains[trait]:
                yield self._fit(Rule((trait,)), hits[trait], strays[:: len(strays) // _MAX_STRAYS + 1])

    def _refined(self, fit: _Fit) -> _Fit:
        best = fit
        while len(fit.rule.traits) < _MAX_TRAITS and (narrower := _best(self._narrower(fit))):
            # A step that does not pay may lead to one that does, but only while there are strays to lose.
            if narrower.merit <= fit.merit and len(narrower.strays) == len(fit.strays):
                break
            fit = narrower
            best = fit if fit.merit > best.merit else best
        return best

    def _narrower(self, fit: _Fit) -> Iterator[_Fit]:
        of = self._traits.of
        among_hits = Counter(trait for hit in fit.hits for trait in of(hit))
        for trait, count in among_hits.items():
            if 4 * count >= len(fit.hits) and trait not in fit.rule.traits and fit.rule.can_take(trait):
                hits, strays = ([e for e in elements if trait in of(e)] for elements in (fit.hits, fit.strays))
                yield self._fit(Rule((*fit.rule.traits, trait)), hits, strays)
        among_strays = Counter(trait for stray in fit.strays for trait in self._traits.own(stray))
        for trait in sorted(among_strays, key=lambda trait: (-among_strays[trait], trait.hook))[:_MAX_STARTS]:
            hits, strays = ([e for e in elements if trait not in of(e)] for elements in (fit.hits, fit.strays))
            yield self._fit(Rule((*fit.rule.traits, Trait(Relation.IS_NOT, trait.hook))), hits, strays)

    def _fit(self, rule: Rule, hits: Sequence[Element], strays: Sequence[Element]) -> _Fit:
        gain, covered = self._gain(hits), len(self._covered)
        # To match an example twice, or again, is as bad as a stray.
        faults = len(strays) + len(hits) - gain
        share = (covered + gain) / (self._total + _STRAY_WEIGHT * faults) - covered / self._total
        return _Fit(share - _COST_WEIGHT * rule.cost, rule, hits, strays)

    def _gain(self, hits: Iterable[Element]) -> int:
        return len({self._examples[hit] for hit in hits} - self._covered)


def _best(fits: Iterable[_Fit]) -> _Fit | None:
    fits = [fit for fit in fits if fit.hits]
    merit = max((fit.merit for fit in fits), default=0)
    return min((fit for fit in fits if fit.merit == merit), key=lambda fit: fit.rule.css, default=None)
