"""Model-made labels for pages whose public labels are only a few snippets.

`spans.json` lists, for each page, the runs of blocks that are article and those that could be either. A block goes by a
checksum, so the file holds nothing of the page.
"""

import json
import zlib
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from feedspiders.article.auto.arrays import Array


def labels_from_spans(page_id: str, texts: list[str]) -> Array | None:
    """None if the page has no spans. A KeyError means that it is no longer split into the blocks that were labelled."""
    if (spans := _spans().get(page_id)) is None:
        return None
    rows = {checksum: row for row, checksum in enumerate(checksums(texts))}
    labels = np.zeros(len(texts))
    for kind, value in (("article", 1), ("either", np.nan)):
        for span in spans.get(kind, "").split():
            ends = span.split("-")
            labels[rows[ends[0]] : rows[ends[-1]] + 1] = value
    return labels


def checksums(texts: list[str]) -> list[str]:
    """One for each block, and a different one for each copy of a text."""
    seen: Counter[str] = Counter()
    found = []
    for text in texts:
        squeezed = "".join(text.split())
        seen[squeezed] += 1
        found.append(f"{zlib.crc32(squeezed.encode(), seen[squeezed]):08x}")
    return found


@cache
def _spans() -> Any:
    return json.loads(files(__package__).joinpath("spans.json").read_text(encoding="utf-8"))
