"""How each feed is doing, as the overview of a run shows it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Status = Literal["updated", "unchanged", "skipped", "failed"]


@dataclass(frozen=True, slots=True)
class FeedHealth:
    """`files` are relative to the output folder, with forward slashes. A feed that was never built has none."""

    name: str
    status: Status
    items: int = 0
    new_items: int = 0
    requests: int = 0
    error: str | None = None
    last_success: datetime | None = None
    title: str | None = None
    link: str | None = None
    files: tuple[str, ...] = ()
    newest_title: str | None = None
    newest_url: str | None = None
    newest_published: datetime | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Incident:
    """The moment at which a feed broke, or recovered."""

    feed: str
    broke: bool
    at: datetime
    message: str = ""
