import asyncio
import os
import time
import warnings
from functools import partial

import psutil
import pytest

from feedspiders.errors import PageError
from feedspiders.network.limits import Deadline
from feedspiders.workers.pool import Workers


def run_together(*calls, much_work=True, seconds=60):
    async def run():
        workers = Workers(2)
        if much_work:
            workers.expect_much_work()
        runs = (workers.run(call, "the page", Deadline(seconds).running()) for call in calls)
        try:
            return await asyncio.gather(*runs, return_exceptions=True)
        finally:
            await workers.close()

    return asyncio.run(run())


def test_small_job_starts_no_process():
    assert run_together(os.getpid, much_work=False) == [os.getpid()]


def test_large_job_uses_as_many_processes_as_allowed_and_leaves_none():
    processes = set(run_together(*[os.getpid] * 6))

    assert len(processes - {os.getpid()}) == 2
    assert not any(map(psutil.pid_exists, processes))


def test_crash_or_error_costs_only_its_own_call():
    crash, error, *others = run_together(partial(os._exit, 1), partial(int, "x"), *[partial(int, "7")] * 4)

    assert str(crash) == "the page: the process that was working on it crashed."
    assert isinstance(error, ValueError)
    assert others == [7] * 4


@pytest.mark.parametrize("much_work", [True, False])
def test_call_that_overruns_is_given_up_on(much_work):
    (outcome,) = run_together(partial(time.sleep, 30), much_work=much_work, seconds=0.2)

    assert isinstance(outcome, PageError)
    assert "gave up after 0.2 s" in str(outcome)


def test_librarys_warning_in_a_worker_is_not_printed(capfd):
    assert run_together(partial(warnings.warn, "this will change", FutureWarning)) == [None]
    assert capfd.readouterr().err == ""
