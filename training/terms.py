"""From hashed terms back to their spelling, so that the model can be read."""

import re

import numpy as np

from feedspiders.article.auto.arrays import Array
from feedspiders.article.auto.words import Words


def spell_terms(words: Words, wanted: Array | None = None) -> dict[int, str]:
    """The first word or pair of words in each slot that the texts use, or in those marked as wanted."""
    spellings = {}
    for span, slots in ((2, words.pair_slots), (1, words.slots)):
        used, firsts = np.unique(slots, return_index=True)
        chosen = used > 0 if wanted is None else wanted[used]
        for slot, first in zip(used[chosen].tolist(), firsts[chosen].tolist(), strict=True):
            places = ((words.offsets[index], words.lengths[index]) for index in range(first, first + span))
            term = " ".join(words.text[start : start + length] for start, length in places)
            spellings[slot] = re.sub(r"\d", "0", term.replace("İ", "i").lower())
    return spellings
