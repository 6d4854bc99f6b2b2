"""The `auto_source` section: find the items without selectors."""

from feedspiders.config.section import Section
from feedspiders.config.values import PositiveCount


class Scraper(Section):
    """One of html2rss's ways to find items."""

    enabled: bool = True


class Cleanup(Section):
    without_effect = frozenset({"min_words_title"})

    keep_different_domain: bool | None = None


class AutoSource(Section):
    """Find the page's items automatically."""

    without_effect = frozenset({"entry_resolution"})

    limit: PositiveCount = 25
    scraper: dict[str, Scraper] = {}  # noqa: RUF012
    cleanup: Cleanup = Cleanup.model_construct()

    def uses(self, scraper: str) -> bool:
        return scraper not in self.scraper or self.scraper[scraper].enabled
