"""index.html: one self-contained page that shows every feed, the broken ones first."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import PurePosixPath
from urllib.parse import quote

from feedspiders.markup.text import xml_safe
from feedspiders.markup.urls import is_web_address
from feedspiders.output.formats import FORMATS
from feedspiders.output.health import FeedHealth

_GROUPS = ("failed", "warned", "healthy")
_LABELS = {feed_format.suffix: feed_format.label for feed_format in FORMATS.values()}


def render_status_page(feeds: Iterable[FeedHealth], now: datetime) -> bytes:
    from feedspiders.output.templating import bundled_text, policy_allowing, templates

    style, script = (bundled_text(__package__, name) for name in ("status.css", "status.js"))
    rows = sorted(((_group(feed), feed) for feed in feeds), key=lambda row: _GROUPS.index(row[0]))
    template = templates(__package__).get_template("status.html")
    page = template.render(
        rows=rows,
        counts=Counter(group for group, _ in rows),
        now=now,
        style=style,
        script=script,
        policy=policy_allowing(style, script),
        utc=lambda moment: moment.astimezone(UTC),
        is_web_address=is_web_address,
        address=lambda path: quote(xml_safe(path)),
        label=lambda path: _LABELS.get(PurePosixPath(path).suffix, "Feed"),
    )
    return xml_safe(page).encode() + b"\n"


def _group(feed: FeedHealth) -> str:
    if feed.status == "failed":
        return "failed"
    return "warned" if feed.warnings else "healthy"
