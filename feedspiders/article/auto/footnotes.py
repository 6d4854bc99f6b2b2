"""Finds the footnotes that the chosen text refers to. They look like furniture, and lie apart from the text."""

import numpy as np

from feedspiders.article.auto.arrays import Array, running
from feedspiders.article.auto.survey import Survey
from feedspiders.article.auto.tags import Kind


def footnotes_of(survey: Survey, blocks: Array) -> Array:
    """Which blocks are in a list item that a raised link in these blocks points to."""
    outline = survey.outline
    is_raised = outline.is_within(Kind.RAISED) | (outline.sum_elements(outline.is_a(Kind.RAISED)) > 0)
    marks = np.flatnonzero(outline.is_a(Kind.LINK) & is_raised & (outline.sum_blocks(blocks) > 0))
    targets = {outline.elements[mark].get("href", "").partition("#")[2] for mark in marks.tolist()} - {""}
    items = np.flatnonzero(outline.is_a(Kind.ITEM)).tolist() if targets else []
    notes = [item for item in items if outline.elements[item].get("id") in targets]
    opened, closed = (np.bincount(ends[notes], minlength=len(blocks) + 1) for ends in (outline.first, outline.end))
    return running(opened - closed)[1:-1] > 0
