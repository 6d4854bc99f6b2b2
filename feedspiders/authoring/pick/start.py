"""From a page to its two drafts, and the files that they will be saved as."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

from feedspiders.article.rules.library import RuleLibrary
from feedspiders.authoring.pick.draft import Draft
from feedspiders.authoring.pick.feed_draft import FeedDraft
from feedspiders.authoring.pick.rule_draft import RuleDraft
from feedspiders.errors import PageError
from feedspiders.markup.document import Document
from feedspiders.markup.obstacles import challenge
from feedspiders.markup.text import visible_text
from feedspiders.markup.urls import normalise

_MAX_NAME_LENGTH = 80


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """`url` is as the user typed it. `library` holds the rules that are installed already."""

    url: str
    library: RuleLibrary
    strategy: str | None = None
    config_file: Path | None = None
    rule_folder: Path = Path("site_config")


def open_drafts(document: Document, plan: Plan, now: datetime) -> dict[str, Draft]:
    """By mode, the likelier one first."""
    url = document.page.url
    if document.kind != "html":
        raise PageError(f"{url} is {document.kind.upper()}, and only HTML can be clicked on. Try `feedspiders auto`.")
    if service := challenge(document):
        advice = "" if plan.strategy == "browserless" else " `--strategy browserless` may get past it."
        raise PageError(f"{url} answered with a bot challenge from {service}.{advice}")
    feed = FeedDraft(document, plan.config_file or _config_file(plan.url), now, plan.url, plan.strategy)
    # Rules are looked up by the host that the redirects end at.
    rule = RuleDraft(document, plan.rule_folder / f"{_host(url)}.txt", now, plan.library)
    return {"article": rule, "feed": feed} if _is_article(feed, rule) else {"feed": feed, "article": rule}


def _is_article(feed: FeedDraft, rule: RuleDraft) -> bool:
    """Nearly every article has some list beside it, but says more in its own paragraphs than that does."""
    items = feed.matches("items")
    listed = {paragraph for item in items for paragraph in item.iter("p")}
    own = (paragraph for body in rule.matches("body") for paragraph in body.iter("p") if paragraph not in listed)
    return sum(len(visible_text(each)) for each in own) > sum(len(visible_text(item)) for item in items)


def _config_file(url: str) -> Path:
    name = "-".join(re.findall(r"\w+", unquote(urlsplit(url).path).lower()))[:_MAX_NAME_LENGTH]
    return Path("configs", _host(url), f"{name or 'index'}.yml")


def _host(url: str) -> str:
    host = (urlsplit(normalise(url)).hostname or "").removeprefix("www.")
    return re.sub(r"[^\w.-]|^\.", "_", host)
