"""Telling when a page is done. An idle network is no sign of it: some are never idle, and some are too early."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from feedspiders.browser.plan import Plan
from feedspiders.browser.tab import POLL_SECONDS, Look, Tab
from feedspiders.browser.time_limit import TimeLimit

_QUIET_SECONDS = 0.1
# How long a page that shows what we came for may go on changing or fetching.
_RESTLESS_SECONDS = 3.0
# Most pages always have a timer running, so timers count only for this long after the last change.
_TIMER_SECONDS = 1.0
_TIMER_SECONDS_WHILE_EMPTY = 2.5


@dataclass(frozen=True, slots=True)
class Settler:
    tab: Tab
    plan: Plan
    limit: TimeLimit

    async def look(self) -> Look:
        return await self.tab.look(self.plan.awaited, self.plan.buttons)

    async def settle(self, has_come: Callable[[Look], bool], *, must_come: bool = False) -> Look:
        """Waits for something to come, and then for quiet. Quiet alone ends the wait, unless it `must_come`."""
        look = await self.look()
        started = changed = busy = missing = now = monotonic()
        while not self.limit.is_nearly_up:
            is_there = has_come(look)
            if look.has_timers and now - changed < (_TIMER_SECONDS if is_there else _TIMER_SECONDS_WHILE_EMPTY):
                busy = now
            is_quiet = now - max(busy, changed, self.tab.traffic.busy_until) >= _QUIET_SECONDS
            if is_there:
                if is_quiet or now - missing > min(_RESTLESS_SECONDS, self.plan.patience):
                    break
            elif (is_quiet and not must_come) or now - started > self.plan.patience:
                break
            else:
                missing = now
            await asyncio.sleep(POLL_SECONDS)
            # The time is taken first: what a look shows is no older than that, however late it is read.
            now, before, look = monotonic(), look, await self.look()
            if look.shape != before.shape:
                changed = monotonic()
        return look
