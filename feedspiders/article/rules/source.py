"""The edits that a rule makes to a page's text before it is parsed."""

import re

from feedspiders.article.rules.rule import Rule
from feedspiders.errors import PageError

# Each replacement sees the output of the last, so a few lines could otherwise fill all memory.
MAX_GROWTH = 8 << 20
_BREAKS = re.compile(r"<br\b[^<>]*+>\s*+(?:<br\b[^<>]*+>\s*+)+", re.IGNORECASE)
_FONT = re.compile(r"<(/?)font(?:\s[^<>]*+)?>", re.IGNORECASE)


def edit_source(source: str, rule: Rule) -> str:
    limit = len(source) + MAX_GROWTH
    for pair in rule["replace_string"]:
        if pair.argument and (count := source.count(pair.argument)):
            if len(source) + count * (len(pair.value) - len(pair.argument)) > limit:
                raise PageError(f"{pair.where}: the replacements make the page over {MAX_GROWTH >> 20} MB larger")
            source = source.replace(pair.argument, pair.value)
    if rule.for_site:
        # Full-Text RSS always makes these two edits, so a site's XPath was written for their result.
        source = _FONT.sub(r"<\1span>", _BREAKS.sub("</p><p>", source))
    return source
