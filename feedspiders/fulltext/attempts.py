"""When an article is fetched, and what is remembered of each try."""

from collections.abc import Iterable

from feedspiders.article.model import Article
from feedspiders.article.rules.library import RuleLibrary, Site
from feedspiders.errors import explain
from feedspiders.fulltext.failures import may_pass
from feedspiders.state.articles import Attempt

RETRIES = 3


def is_due(attempt: Attempt, library: RuleLibrary) -> bool:
    return attempt.tries_left > 0 or _is_outdated(attempt, library)


def after_try(
    outcome: Article | Exception, sites: Iterable[Site], before: Attempt | None, library: RuleLibrary
) -> Attempt:
    """Neither a failure nor a part of the article takes away the text that was there."""
    kept = before.article if before else None
    if isinstance(outcome, Exception):
        article, error, try_again = kept, explain(outcome), may_pass(outcome)
    else:
        is_worse = outcome.is_makeshift and kept is not None and len(outcome.html) < len(kept.html)
        article, error, try_again = kept if is_worse else outcome, None, outcome.is_makeshift
    tries_left = before.tries_left - 1 if before and not _is_outdated(before, library) else RETRIES
    sites = tuple(sites)
    return Attempt(
        article=article,
        error=error,
        tries_left=tries_left if try_again else 0,
        sites=sites,
        rules=library.digest(sites),
    )


def _is_outdated(attempt: Attempt, library: RuleLibrary) -> bool:
    return attempt.rules != library.digest(attempt.sites)
