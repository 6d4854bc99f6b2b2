"""From each block's chance to the blocks that make up the article."""

import numpy as np

from feedspiders.article.auto.arrays import Array, first_after, group_sums, last_before, shifted
from feedspiders.article.auto.survey import Survey
from feedspiders.article.auto.tags import Kind

_THRESHOLD = 0.5
_THRESHOLD_IN_A_GAP = 0.25
_THRESHOLD_FOR_A_HEADING = 0.08
_LEAST_CHANCE = 0.05
_LARGEST_DATA_CELL = 400


def choose_blocks(survey: Survey, chance: Array) -> Array:
    """Which blocks to keep: none, if the page has no article."""
    is_heading = survey.is_within(Kind.HEADING)
    chance = _evened(survey, chance) * ~_is_ruled_out(survey, chance)
    best = (chance * ~is_heading).max()
    if best < _LEAST_CHANCE:
        return np.zeros(len(chance), bool)
    # On an unusual page nothing is likely, and then the best that there is will do.
    chance = chance / best
    chosen: Array = chance > _THRESHOLD
    chosen |= _is_in_gap(survey, chosen) & (chance > _THRESHOLD_IN_A_GAP)
    chosen |= is_heading & _opens_chosen_text(survey, chosen) & (chance > _THRESHOLD_FOR_A_HEADING)
    chosen[np.flatnonzero(chosen & ~is_heading)[-1] + 1 :] = False
    return chosen


def _is_ruled_out(survey: Survey, chance: Array) -> Array:
    """The title, which the feed's item already has, and stray hidden paragraphs."""
    ruled_out: Array = survey.concealed[survey.boxes] & survey.is_within(Kind.PARAGRAPH)
    if (headline := survey.headline) is not None and survey.matches.title[headline]:
        ruled_out[headline] = True
    return ruled_out


def _is_in_gap(survey: Survey, chosen: Array) -> Array:
    """Whether each block lies between two chosen ones in its own group."""
    groups = survey.groups[0]
    padded = np.append(groups, -1)
    between: Array = (padded[last_before(chosen)] == groups) & (padded[first_after(chosen)] == groups)
    return between


def _opens_chosen_text(survey: Survey, chosen: Array) -> Array:
    """Whether each block comes straight before a chosen one, with which it shares a group."""
    reaches_next = survey.outline.end[survey.groups[0]] > np.arange(1, len(chosen) + 1)
    opens: Array = (shifted(chosen, 1) > 0) & reaches_next
    return opens


def _evened(survey: Survey, chance: Array) -> Array:
    """A data table or a code listing with holes in it is worse than useless, so each stands or falls whole."""
    outline = survey.outline
    is_data = outline.is_a(Kind.TABLE) & (outline.sum_blocks(survey.size > _LARGEST_DATA_CELL) == 0)
    is_data &= outline.sum_elements(outline.is_a(Kind.TABLE)) == 1
    whole = outline.nearest(is_data | outline.is_a(Kind.PRE))[survey.anchors]
    return np.where(whole > 0, group_sums(whole, chance * survey.size) / group_sums(whole, survey.size), chance)
