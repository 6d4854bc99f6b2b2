"""When a feed is fetched."""

from datetime import datetime, timedelta

from feedspiders.config.model import FeedConfig
from feedspiders.state.records import Standing

_FAILURES_BEFORE_RESTING = 3
_FIRST_REST = timedelta(minutes=30)
_LONGEST_REST = timedelta(days=1)
_MOST_SLACK = timedelta(minutes=15)


def is_due(standing: Standing, config: FeedConfig, fingerprint: str, now: datetime, *, force: bool) -> bool:
    clock_was_set_back = standing.tried_at is not None and now < standing.tried_at
    if standing.tried_at is None or fingerprint != standing.tried_config or clock_was_set_back:
        return True
    if standing.retry_at and now < standing.retry_at:
        return False
    if force:
        return True
    every = config.schedule.every or timedelta()
    if not standing.failures:
        return now >= standing.tried_at + _less_slack(every)
    if standing.rest_until is None:
        return True
    return now >= max(standing.rest_until, standing.tried_at + _less_slack(min(every, _LONGEST_REST)))


def place_in_line(standing: Standing | None) -> tuple[bool, float]:
    """A site may serve only its first few feeds, so those that have waited longest lead, and broken ones come last."""
    if standing is None:
        return False, 0
    is_broken = bool(standing.failures) and not standing.retry_at
    return is_broken, standing.health.last_success.timestamp() if standing.health.last_success else 0


def rest_after(failures: int, now: datetime) -> datetime | None:
    """Until when a feed that keeps failing is left alone."""
    if (doublings := failures - _FAILURES_BEFORE_RESTING) < 0:
        return None
    return now + _less_slack(min(_FIRST_REST * 2 ** min(doublings, 10), _LONGEST_REST))


def _less_slack(interval: timedelta) -> timedelta:
    """An hourly cron job that starts a little early must not miss an hourly feed."""
    return interval - min(interval / 10, _MOST_SLACK)
