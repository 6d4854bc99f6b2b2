"""Learns the weights of words and names by logistic regression."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from feedspiders.article.auto.arrays import Array
from feedspiders.article.auto.lexicon import Lexicon
from feedspiders.article.auto.tags import Kind
from feedspiders.article.auto.words import SLOTS, Words
from training.examples import Example

# A term must be common to many sites, so that the model learns none of them by heart.
_LEAST_SITES_FOR_A_NAME = 5
_LEAST_SITES_FOR_A_WORD = 12
_LEAST_NAME_WEIGHT = 0.1
_MOST_WORDS = 4000
_LONGEST_WORDING = 60


def learn_lexicon(examples: Sequence[Example]) -> Lexicon:
    originals = [example for example in examples if not example.is_shortened]
    return Lexicon(_learn_words(originals), _learn_names(originals))


def _learn_names(examples: Sequence[Example]) -> dict[str, tuple[float, float]]:
    tables = [_name_rows(example) for example in examples]
    slots = _common_slots(examples, tables, _LEAST_SITES_FOR_A_NAME)
    table = sparse.vstack(tables, "csr")[:, slots]
    table = sparse.hstack([table, np.ones((table.shape[0], 1))], "csr")
    in_page, in_article = (
        _regress(table, *np.hstack([_name_targets(example, inner) for example in examples]), penalty=2)[:-1].round(2)
        for inner in (False, True)
    )
    strong = np.maximum(np.abs(in_page), np.abs(in_article)) >= _LEAST_NAME_WEIGHT
    spellings = _spellings([example.survey.name_words for example in examples], slots[strong])
    weights = zip(in_page[strong].tolist(), in_article[strong].tolist(), strict=True)
    return dict(sorted(zip(spellings, weights, strict=True)))


def _name_rows(example: Example) -> sparse.csr_array:
    owners, slots = example.survey.name_words.distinct_terms()
    return sparse.csr_array((np.ones(len(slots)), (owners, slots)), (len(example.survey.names), SLOTS))


def _common_slots(examples: Sequence[Example], tables: Sequence[sparse.csr_array], least_sites: int) -> Array:
    sites = defaultdict(list)
    for example, table in zip(examples, tables, strict=True):
        sites[example.site].append(table.indices)
    spread = np.bincount(np.concatenate([np.unique(np.concatenate(used)) for used in sites.values()]))
    spread[0] = 0  # Slot 0 stands for no pair.
    return np.flatnonzero(spread >= least_sites)


def _name_targets(example: Example, inner: bool) -> Array:
    """For each of a page's names, the share of its elements' text that is article, and how much that says."""
    survey, outline = example.survey, example.survey.outline
    wanted, known = outline.sum_blocks(example.weights * example.labels), outline.sum_blocks(example.weights)
    is_core = wanted > 0.8 * wanted[0]
    counted = (known > 1e-9) & ~(is_core & (wanted < 0.7 * known))
    if inner:
        container = np.flatnonzero(is_core)[-1]
        counted[: container + 1] = counted[outline.subtree_ends[container] :] = False
    count = np.bincount(survey.name_ids, counted, len(survey.names))
    share = np.bincount(survey.name_ids, counted * wanted / (known + 1e-9), len(survey.names)) / np.maximum(count, 1)
    cost = np.bincount(survey.name_ids, counted * known, len(survey.names))
    return np.array([share, (count > 0) * np.clip(np.sqrt(cost * 20), 0.2, 2)])


def _learn_words(examples: Sequence[Example]) -> dict[str, float]:
    tables, shapes, labels, weights = zip(*map(_word_rows, examples), strict=True)
    slots = _common_slots(examples, tables, _LEAST_SITES_FOR_A_WORD)
    terms, shape = sparse.vstack(tables, "csr")[:, slots], np.vstack(shapes)
    targets = np.concatenate(labels), np.concatenate(weights)

    def fit(columns: Array) -> Array:
        return _regress(sparse.hstack([terms[:, columns], shape], "csr"), *targets, penalty=1)[: len(columns)]

    strongest = np.abs(fit(np.arange(len(slots)))).argsort()[-_MOST_WORDS:]
    spellings = _spellings([example.survey.words for example in examples], slots[strongest])
    return dict(sorted(zip(spellings, fit(strongest).round(2).tolist(), strict=True)))


def _word_rows(example: Example) -> tuple[sparse.csr_array, Array, Array, Array]:
    """Each block's terms, with its shape beside them so that words get no credit for what length and links explain."""
    survey = example.survey
    rows = np.tile(survey.block_of_word, 2)
    slots = np.concatenate((survey.words.slots, survey.words.pair_slots))
    table = sparse.csr_array((1 / np.sqrt(survey.word_count[rows] + 1), (rows, slots)), (len(survey.size), SLOTS))
    shape = np.column_stack(
        (
            np.ones(len(survey.size)),
            np.log(survey.size + 5) - 4,
            survey.linked / survey.size,
            survey.is_within(Kind.HEADING),
            survey.is_within(Kind.CELL | Kind.PRE),
            np.full(len(survey.size), "with" in example.page.truth),
        )
    )
    used = (example.weights > 0) & (survey.word_count < _LONGEST_WORDING)
    return table[used], shape[used], example.labels[used], np.minimum(np.sqrt(example.weights[used] * 30), 2)


def _spellings(texts: Sequence[Words], slots: Array) -> list[str]:
    """The commonest term in each slot, as pages spell it."""
    wanted = np.zeros(SLOTS, bool)
    wanted[slots] = True
    seen: Counter[tuple[int, str]] = Counter()
    for words in texts:
        for span, term_slots in ((1, words.slots), (2, words.pair_slots)):
            found, firsts = np.unique(term_slots, return_index=True)
            for slot, first in zip(found[wanted[found]].tolist(), firsts[wanted[found]].tolist(), strict=True):
                places = ((words.offsets[index], words.lengths[index]) for index in range(first, first + span))
                seen[slot, " ".join(words.text[start : start + length] for start, length in places)] += 1
    commonest = {slot: term for (slot, term), _ in reversed(seen.most_common())}
    return [re.sub(r"\d", "0", commonest[slot].replace("İ", "i").lower()) for slot in slots.tolist()]


def _regress(table: sparse.csr_array, targets: Array, weights: Array, penalty: float) -> Array:
    def loss(coefficients: Array) -> tuple[float, Array]:
        scores = table @ coefficients
        value = weights @ (np.logaddexp(0, scores) - targets * scores) + penalty * coefficients @ coefficients / 2
        return value, table.T @ (weights * (expit(scores) - targets)) + penalty * coefficients

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
