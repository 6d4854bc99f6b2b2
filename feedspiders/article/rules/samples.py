"""A rule's own tests: each `test_url` with its `test_contains` lines, and whether an article meets them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from feedspiders.article.model import Article
from feedspiders.article.rules.directives import Directive, RuleFile
from feedspiders.article.rules.rule import Rule
from feedspiders.markup.text import visible_text
from feedspiders.markup.tree import parse_fragment


@dataclass(frozen=True, slots=True)
class Sample:
    """`body` is the first `body` line of the sample's file, if it has one."""

    url: Directive
    body: Directive | None
    passages: tuple[Directive, ...] = ()


def samples_in(file: RuleFile) -> list[Sample]:
    body = next((line for line in file.directives if line.name == "body"), None)
    samples: list[Sample] = []
    for line in file.directives:
        if line.name == "test_url" and line.value:
            samples.append(Sample(line, body))
        elif line.name == "test_contains" and samples:
            samples[-1] = replace(samples[-1], passages=(*samples[-1].passages, line))
    return samples


def shortcomings(sample: Sample, article: Article, rule: Rule) -> Iterator[str]:
    """`rule` is the one that the article was read by. Automatic extraction must not hide that it is stale."""
    if sample.body and article.sources["html"] not in {line.where for line in rule["body"]}:
        cause = "is stale: the text was found without it" if rule["body"] else f"does not serve {article.url}"
        yield f"{sample.body.where}: `body` {cause}"
    forms = (_words(visible_text(parse_fragment(article.html))), _words(article.html))
    for passage in sample.passages:
        if not any(_words(passage.value) in form for form in forms):
            yield f"{passage.where}: the article lacks {passage.value!r}"


def _words(text: str) -> str:
    """Nobody who copies a passage can see which kind of space the page has."""
    return " ".join(text.split())
