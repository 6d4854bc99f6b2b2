"""The `filter` section: which entries a feed keeps."""

from collections.abc import Iterator
from typing import Annotated

from feedspiders.config.ruby_regex import matches
from feedspiders.config.section import Section
from feedspiders.config.values import OneOrMore, Regex
from feedspiders.items import Entry
from feedspiders.markup.tree import html_to_text

Regexes = Annotated[tuple[Regex, ...], OneOrMore]


class FieldPatterns(Section):
    """A field matches if any of its regular expressions is found in it."""

    title: Regexes = ()
    description: Regexes = ()
    url: Regexes = ()
    author: Regexes = ()
    categories: Regexes = ()

    def verdicts(self, entry: Entry) -> Iterator[bool]:
        """Whether it matches, for each field that has a pattern."""
        for patterns, text in ((self.title, entry.title), (self.url, entry.url), (self.author, entry.author)):
            if patterns:
                yield _found(patterns, text or "")
        if self.categories:
            yield any(_found(self.categories, category) for category in entry.categories)
        if self.description:
            yield _found(self.description, html_to_text(entry.summary or entry.content or ""))


class Filter(Section):
    """Keep the entries that match every field of `include` and no field of `exclude`."""

    include: FieldPatterns = FieldPatterns.model_construct()
    exclude: FieldPatterns = FieldPatterns.model_construct()

    def accepts(self, entry: Entry) -> bool:
        """Raises SlowRegexError when a pattern times out."""
        return all(self.include.verdicts(entry)) and not any(self.exclude.verdicts(entry))


def _found(patterns: tuple[str, ...], text: str) -> bool:
    return any(matches(pattern, text) for pattern in patterns)
