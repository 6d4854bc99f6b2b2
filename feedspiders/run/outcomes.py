"""A feed's standing after each way in which its turn can end."""

from dataclasses import replace
from datetime import UTC, datetime

from feedspiders.errors import NoItemsError, PageError, explain, printable
from feedspiders.memory.schedule import rest_after
from feedspiders.network.errors import FetchError
from feedspiders.output.health import Incident
from feedspiders.run.build import Build, Memory
from feedspiders.state.records import Standing


def succeeded(build: Build, memory: Memory) -> Standing:
    standing = memory.standing
    health = replace(
        standing.health,
        status="updated" if memory.written else "unchanged",
        new_items=memory.new_items,
        error=None,
        last_success=build.now,
        warnings=tuple(dict.fromkeys(map(printable, (*build.all_warnings, *standing.content_warnings)))),
    )
    return replace(standing, health=health, failures=0, rest_until=None, retry_at=None)


def skipped(standing: Standing, reason: str | None = None) -> Standing:
    """A feed that has failed stays failed until it works."""
    health = replace(standing.health, status="failed" if standing.failures else "skipped", new_items=0, requests=0)
    if reason:
        health = replace(health, warnings=(reason, *map(printable, standing.content_warnings)))
    return replace(standing, health=health)


def failed(standing: Standing, error: Exception, now: datetime) -> Standing:
    failures = standing.failures + 1
    retry_at = error.retry_at if isinstance(error, FetchError) else None
    return replace(
        standing,
        health=replace(standing.health, status="failed", new_items=0, requests=0, error=_message(error, standing)),
        failures=failures,
        # Resting spares the site. A fault of ours, once mended, should not have to wait.
        rest_until=rest_after(failures, now) if isinstance(error, FetchError | PageError) else None,
        retry_at=datetime.fromtimestamp(retry_at, UTC) if retry_at else None,
    )


def incident(before: Standing, after: Standing) -> Incident | None:
    if bool(before.failures) == bool(after.failures):
        return None
    return Incident(after.health.name, bool(after.failures), datetime.now(UTC), after.health.error or "")


def _message(error: Exception, standing: Standing) -> str:
    message = explain(error)
    if isinstance(error, NoItemsError) and standing.health.items:
        message += " If the site was redesigned, `feedspiders repair` can find its new selectors."
    return "\n".join(map(printable, message.encode(errors="replace").decode().splitlines()))
