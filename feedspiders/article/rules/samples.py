"""A rule's own tests: each `test_url` with its `test_contains` lines, and whether an article meets them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from feedspiders.article.model import Article
from feedspiders.article.rules.directives import Directive, RuleFile
from feedspiders.article.rules.rule import Rule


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


def shortcomings(sample: Sample, article: Article, text: str, rules: Iterable[Rule]) -> Iterator[str]:
    """`rules` are those that had a say in the article. Automatic extraction must not hide that they are stale."""
    lines = {line.where for rule in rules for line in rule["body"]}
    if sample.body and article.sources["html"] not in lines:
        cause = "is stale: the text was found without it" if lines else f"does not serve {article.url}"
        yield f"{sample.body.where}: `body` {cause}"
    forms = (_single_spaced(text), _single_spaced(article.html))
    for passage in sample.passages:
        if not any(_single_spaced(passage.value) in form for form in forms):
            yield f"{passage.where}: the article lacks {passage.value!r}"


def _single_spaced(text: str) -> str:
    """Nobody who copies a passage can see which kind of space the page has."""
    return " ".join(text.split())
