"""The evidence for each block, as the first forest sees it: its text, its markup and its place in the page."""

import numpy as np

from feedspiders.article.auto.arrays import Array, Features, group_sums, last_before, running, shifted
from feedspiders.article.auto.cues import CUES, cue_table
from feedspiders.article.auto.lexicon import Lexicon
from feedspiders.article.auto.survey import Survey
from feedspiders.article.auto.tags import Kind
from feedspiders.article.auto.words import Mark

_COUNTED_MARKS = (Mark.STOP, Mark.COMMA, Mark.QUOTE, Mark.SEPARATOR, Mark.DIGIT, Mark.CAPITAL, Mark.SYMBOL)
_SURROUNDINGS = (
    *(Kind.PARAGRAPH, Kind.HEADING, Kind.H1, Kind.ITEM, Kind.CELL, Kind.PRE, Kind.QUOTE, Kind.FIGURE),
    *(Kind.ARTICLE, Kind.MAIN, Kind.HEADER, Kind.FOOTER, Kind.ASIDE, Kind.FORM, Kind.CONTROL),
)


def describe(survey: Survey, lexicon: Lexicon) -> Features:
    features = _text(survey) | _wording(survey, lexicon) | _markup(survey) | _naming(survey, lexicon)
    features |= _groups(survey, features) | _place(survey)
    for name in ("size", "linked", "wording"):
        features[f"previous_{name}"] = shifted(features[name], -1)
        features[f"next_{name}"] = shifted(features[name], 1)
    heading = last_before(features["in_heading"])
    for name in ("wording", "cues"):
        features[f"heading_{name}"] = np.append(features[name], 0)[heading]
    features["heading_distance"] = np.arange(len(heading)) - heading
    return features


def _text(survey: Survey) -> Features:
    size, outline = survey.size, survey.outline
    pairs = np.maximum(survey.word_count - 1, 1)
    _, text_ids, copies = np.unique(survey.sum_words(survey.words.slots), return_inverse=True, return_counts=True)
    return {
        "size": size,
        "unlinked_size": size - survey.linked,
        "pieces": survey.last_pieces - outline.block_starts,
        "first_mark": np.minimum(survey.words.first_marks[outline.block_starts], Mark.CAPITAL.value),
        "last_mark": np.minimum(survey.words.last_marks[survey.last_pieces], Mark.CAPITAL.value),
        "colons": survey.marks[:, Mark.COLON],
        "copies": copies[text_ids],
        "like_title": survey.title_match / pairs,
        "like_description": survey.description_match / np.minimum(pairs, 20),
    } | {f"{mark.name.lower()}_share": survey.marks[:, mark] / size for mark in _COUNTED_MARKS}


def _wording(survey: Survey, lexicon: Lexicon) -> Features:
    table, words = cue_table(), survey.words
    group = np.maximum(table[words.slots], table[words.pair_slots])
    width = len(CUES) + 1
    counts = np.bincount(survey.block_of_word * width + group, minlength=len(survey.size) * width).reshape(-1, width)
    density = counts[:, 1:] / np.sqrt(survey.size)[:, None]
    wording = lexicon.weigh_words(survey)
    return {
        "wording": wording,
        "relative_wording": wording - (wording * survey.prose).sum() / (survey.prose.sum() + 1),
        "cues": density.sum(axis=1),
    } | {f"{name}_cues": density[:, column] for column, name in enumerate(CUES)}


def _markup(survey: Survey) -> Features:
    outline = survey.outline
    is_link = outline.is_within(Kind.LINK)[outline.hosts]
    is_media = outline.is_a(Kind.MEDIA)
    media = np.bincount(outline.first[is_media], minlength=outline.block_count + 1)
    hidden = outline.nearest(survey.concealed)[survey.anchors]
    rules = np.bincount(outline.first[outline.is_a(Kind.RULE)], minlength=outline.block_count + 1)
    return {
        "linked": survey.linked / survey.size,
        "ends_in_link": is_link[survey.last_pieces],
        "bold": survey.size_within(Kind.BOLD) / survey.size,
        "italic": survey.size_within(Kind.ITALIC) / survey.size,
        "small": survey.size_within(Kind.SMALL | Kind.TIME) / survey.size,
        "media_before": media[:-1],
        "media_after": media[1:],
        "rule_before": rules[:-1],
        "concealed": np.where(hidden > 0, outline.sum_blocks(survey.size)[hidden] / survey.size.sum(), 2),
        "box_blocks": (outline.end - outline.first)[survey.boxes],
    } | {f"in_{str(kind.name).lower()}": survey.is_within(kind) for kind in _SURROUNDINGS}


def _naming(survey: Survey, lexicon: Lexicon) -> Features:
    """What the names of a block's ancestors say. One that wraps most of the page says little about any one block."""
    outline, anchors = survey.outline, survey.anchors
    in_page, in_article = lexicon.weigh_names(survey)
    is_part = outline.sum_blocks(survey.prose) <= 0.6 * survey.prose.sum()
    is_part_of_page = outline.sum_blocks(survey.size) <= 0.9 * survey.size.sum()
    best = outline.inherit(in_page, np.maximum)[anchors]
    return {
        "name": in_page[survey.boxes],
        "inner_name": np.minimum(in_article[survey.boxes], in_article[anchors]),
        "worst_name": outline.inherit(in_page * is_part_of_page, np.minimum)[anchors],
        "worst_part_name": outline.inherit(in_page * is_part, np.minimum)[anchors],
        "worst_inner_name": outline.inherit(in_article * is_part, np.minimum)[anchors],
        "best_name": best,
        "best_name_lead": best - best.max(),
        "group_name": in_page[survey.groups[0]],
        "outer_group_name": in_page[survey.groups[1]],
    }


def _groups(survey: Survey, features: Features) -> Features:
    outline = survey.outline
    blocks = outline.end - outline.first
    size = outline.sum_blocks(survey.size) + 0.1
    of_elements = {
        "blocks": blocks,
        "mean_size": size / (blocks + 0.1),
        "linked": outline.sum_blocks(survey.linked) / size,
        "prose_share": outline.sum_blocks(survey.prose) / (survey.prose.sum() + 1),
        "media": outline.sum_elements(outline.is_a(Kind.MEDIA)) / size,
        "controls": outline.sum_elements(outline.is_a(Kind.CONTROL)) / size,
        "cues": outline.sum_blocks(features["cues"]) / (blocks + 0.1),
        "twins": _twins(survey),
    }
    result = {
        f"group{level}_{name}": values[group]
        for level, group in enumerate(survey.groups, 1)
        for name, values in of_elements.items()
    }
    # Prose far from any heading or byline, in blocks styled alike or side by side, is the surest sign of an article.
    believed = survey.prose / (1 + np.exp(-2 - 2 * features["worst_name"]))
    for name, peers in (("style", survey.styles), ("sibling", survey.groups[0])):
        prose = group_sums(peers, believed)
        result[f"{name}_prose"] = prose / (prose.max() + 1)
        result[f"{name}_mean_size"] = group_sums(peers, survey.size) / np.bincount(peers)[peers]
    return result


def _twins(survey: Survey) -> Array:
    """For each element, how many in the page have its name: many for a comment or a teaser."""
    twins: Array = np.bincount(survey.name_ids)[survey.name_ids]
    return twins


def _place(survey: Survey) -> Features:
    outline, headline = survey.outline, survey.headline
    prose = running(survey.prose)
    total = prose[-1] + 1
    features = {"prose_before": prose[:-1] / total}
    if headline is None:
        unknown = np.full(outline.block_count, -1e6)
        return features | dict.fromkeys(("from_headline", "prose_from_headline", "shared_with_headline"), unknown)
    shared = outline.nearest(outline.contains(survey.anchors[headline]))[survey.anchors]
    return features | {
        "from_headline": np.arange(outline.block_count) - headline,
        "prose_from_headline": (prose[:-1] - prose[headline]) / total,
        "shared_with_headline": (outline.end - outline.first)[shared] / outline.block_count,
    }
