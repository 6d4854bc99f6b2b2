"""What one feed may spend: requests and time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from feedspiders.network.errors import BudgetSpentError, DeadlinePassedError


@dataclass(slots=True)
class Budget:
    limit: int | None
    spent: int = 0

    @property
    def is_spent(self) -> bool:
        return self.limit is not None and self.spent >= self.limit

    def spend(self) -> None:
        if self.is_spent:
            raise BudgetSpentError(f"not fetched: `request.max_requests` ({self.limit}) is used up.")
        self.spent += 1


class Deadline:
    """A clock that runs only while something is being done for the feed, and not while all of it is queued."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._used = 0.0
        self._running = 0
        self._since = 0.0

    @property
    def remaining(self) -> float:
        return self._seconds - self._used - (monotonic() - self._since if self._running else 0)

    def passed(self) -> DeadlinePassedError:
        return DeadlinePassedError(
            f"the feed's deadline of {self._seconds:g} s has passed; `request.total_timeout_seconds` sets it."
        )

    @contextmanager
    def running(self) -> Iterator[float]:
        """Gives the seconds that remain."""
        if (remaining := self.remaining) <= 0:
            raise self.passed()
        if not self._running:
            self._since = monotonic()
        self._running += 1
        try:
            yield remaining
        finally:
            self._running -= 1
            if not self._running:
                self._used += monotonic() - self._since
