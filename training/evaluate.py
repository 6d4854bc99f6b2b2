"""Cross-validates by site: `python -m training.evaluate PAGES RULES`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import click

from feedspiders.article.auto.model import Model
from feedspiders.article.model import Article, Options
from feedspiders.article.read import read_article
from feedspiders.article.rules.rule import Rule
from feedspiders.errors import PageError
from feedspiders.markup.page import Page
from training.corpus import LabelledPage, deal_sites, read_corpus
from training.examples import examples_of
from training.priors import Priors, read_priors
from training.scores import Result, score
from training.train import FOLDER, train

_FOLDS = 5


def read_held_out(pages: Sequence[LabelledPage], priors: Priors) -> Iterator[tuple[LabelledPage, str]]:
    """Each page with its article, found by a model that was trained from scratch without the page's site."""
    examples = [example for page in pages for example in examples_of(page)]
    fold_of = deal_sites((page.site for page in pages), _FOLDS)
    for fold in range(_FOLDS):
        model = train([example for example in examples if fold_of[example.site] != fold], priors)
        yield from ((page, _read(page, model)) for page in pages if fold_of[page.site] == fold)


def _read(page: LabelledPage, model: Model) -> str:
    with patch("feedspiders.article.auto.model.bundled_model", return_value=model), suppress(PageError):
        found = read_article(Page(page.url, page.html(), encoding="utf-8"), Rule(), Options(), datetime.now(UTC))
        if isinstance(found, Article):
            return found.html
    return ""


@click.command(help="Score the labelled pages in PAGES, each by a model that has not seen its site.")
@click.argument("pages", type=FOLDER)
@click.argument("rules", type=FOLDER)
def main(pages: Path, rules: Path) -> None:
    sets: defaultdict[str, list[Result]] = defaultdict(list)
    for page, html in read_held_out(read_corpus(pages), read_priors(rules)):
        sets[page.set].append((page.truth, html))
    for name, results in sorted(sets.items()):
        figures = ", ".join(f"{measure} {value:.3f}" for measure, value in score(results).items())
        print(f"{name} ({len(results)} pages): {figures}")


if __name__ == "__main__":
    main()
