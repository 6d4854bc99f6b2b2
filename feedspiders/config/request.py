"""The `request` section: limits on fetching, and what a browser does before the page is read."""

from feedspiders.config.section import Section
from feedspiders.config.values import Count, Css, LocalFile, PositiveCount, PositiveSeconds, Seconds


class Click(Section):
    """Click `selector` until it is gone or `max_clicks` is reached."""

    selector: Css
    max_clicks: PositiveCount = 1
    wait_after_ms: Count | None = None


class ScrollDown(Section):
    """Scroll to the bottom until the page stops growing or `iterations` is reached."""

    iterations: PositiveCount = 1
    wait_after_ms: Count | None = None


class Preload(Section):
    """Wait, click, scroll, and wait again."""

    wait_after_ms: Count | None = None
    click_selectors: tuple[Click, ...] = ()
    scroll_down: ScrollDown | None = None


class Browserless(Section):
    preload: Preload = Preload.model_construct()


class Botasaurus(Section):
    """The keys of html2rss's Botasaurus service that our own browser follows."""

    without_effect = frozenset(
        {
            *("execution_mode", "navigation_mode", "max_retries", "wait_for_complete_page_load", "headless"),
            *("block_images", "block_images_and_css", "block_trackers"),
            *("proxy", "user_agent", "window_size", "lang", "cookies", "headers"),
        }
    )

    wait_for_selector: Css | None = None
    wait_timeout_seconds: PositiveSeconds | None = None
    scroll: bool = False


class Request(Section):
    max_requests: PositiveCount | None = None
    max_redirects: Count = 5
    total_timeout_seconds: PositiveSeconds | None = None
    delay_seconds: Seconds | None = None
    local_file_path: LocalFile | None = None
    browserless: Browserless = Browserless.model_construct()
    botasaurus: Botasaurus = Botasaurus.model_construct()
