"""Labelled pages as the learners want them."""

import random
from dataclasses import dataclass

import numpy as np

from feedspiders.article.auto.arrays import Array
from feedspiders.article.auto.survey import Survey, survey_page
from feedspiders.markup.tree import drop
from training.corpus import LabelledPage
from training.labels import block_texts, label
from training.spans import labels_from_spans

_SNIPPET_WEIGHT = 0.05
_INFERRED_WEIGHT = 0.5


@dataclass
class Example:
    page: LabelledPage
    site: str
    survey: Survey
    labels: Array
    weights: Array
    is_shortened: bool = False


def examples_of(page: LabelledPage) -> list[Example]:
    """The page, and a shortened copy if its article is long: news is briefer than most of the training pages."""
    root = page.tree()
    survey = survey_page(root, None)
    if survey is None:
        return []
    labels = labels_from_spans(page.id, block_texts(survey))
    is_partial = labels is None and "with" in page.truth
    if labels is None and (labels := label(survey, page.truth)) is None:
        return []
    if is_partial:
        examples = [Example(page, page.site, survey, *_spread(survey, labels))]
    else:
        examples = [Example(page, page.site, survey, labels > 0, _weights(survey, labels))]
        rest = _cut_middle(survey, labels, random.Random(page.id))
        if rest and (short := survey_page(root, None)) and (labels := label(short, {"text": rest})) is not None:
            examples.append(Example(page, page.site, short, labels > 0, _weights(short, labels) / 2, is_shortened=True))
    for example in examples:
        example.survey.outline.elements.clear()  # A thousand trees would fill the memory.
    return examples


def _weights(survey: Survey, labels: Array) -> Array:
    """About what a mistake on each block would cost the page's F1, but more for short blocks, which readers notice."""
    cost = np.minimum(survey.size, 600) + 70
    weights = np.where(np.isnan(labels), 0, cost / (cost[labels == 1].sum() + 1000))
    weights[labels == 0] *= min(1, 2 / (weights[labels == 0].sum() + 1e-9))
    return weights


def _spread(survey: Survey, snippets: Array) -> tuple[Array, Array]:
    """Labels and weights for a page with only a few known blocks, each of which vouches for its close kin."""
    outline, labels = survey.outline, np.full(len(snippets), np.nan)
    rows, wanted = np.arange(len(snippets)), np.flatnonzero(snippets == 1)
    holds_wanted = outline.sum_blocks(snippets == 1)
    branch = outline.nearest(holds_wanted[outline.parents] > 0)[survey.anchors]
    is_furniture = (outline.sum_blocks(snippets == 0) > 0) & (holds_wanted == 0)
    may_be_lead = (rows < wanted[0]) & (survey.prose > 30)
    labels[is_furniture[branch] & ~may_be_lead] = 0
    labels[((rows < wanted[0] - 20) | (rows > wanted[-1] + 20)) & (survey.linked > 0.9 * survey.size)] = 0
    style = survey.styles
    is_between = (rows >= wanted[0]) & (rows <= wanted[-1])
    labels[is_between & np.isin(style, style[wanted]) & (survey.linked < 0.5 * survey.size)] = 1

    known = ~np.isnan(snippets)
    labels[known] = snippets[known]
    weights = _INFERRED_WEIGHT * _weights(survey, labels)
    weights[known] += _SNIPPET_WEIGHT * min(1, 6 / known.sum())
    return labels > 0, weights


def _cut_middle(survey: Survey, labels: Array, dice: random.Random) -> str | None:
    """Remove the middle of a long article from its tree, and return the text that is left."""
    outline = survey.outline
    read = (survey.size * (labels == 1)).cumsum()
    if read[-1] < 3000:
        return None
    size = dice.uniform(300, 2200)
    start, stop = read.searchsorted(0.6 * size) + 1, read.searchsorted(read[-1] - 0.4 * size)
    cut = (outline.first >= start) & (outline.end <= stop)
    for index in np.flatnonzero(cut & ~cut[outline.parents]):
        drop(outline.elements[index])
    left = (labels == 1) & ~cut[survey.anchors]
    return " ".join(text for text, is_left in zip(block_texts(survey), left, strict=True) if is_left)
