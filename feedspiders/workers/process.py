"""A worker process, which takes one pickled call at a time on stdin and answers on stdout."""

import asyncio
import fcntl
import logging
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from feedspiders import garbage

_LENGTH_BYTES = 8
_PIPE_BYTES = 2**20
# numpy would start a thread for each core, for linear algebra that is never done.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls) -> Self:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Under Scrapyd the package is an egg that only this process has on its path.
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C is for the parent, which then ends its workers.
            start_new_session=True,
        )
        return cls(process)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    async def call(self, call: Callable[[], Any], seconds: float) -> tuple[Any, Exception | None]:
        """The result, or what the call raised. Raises EOFError if the process dies."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        requests.write(pickle.dumps((call, seconds)))
        length = int.from_bytes(await answers.readexactly(_LENGTH_BYTES))
        outcome: tuple[Any, Exception | None] = pickle.loads(await answers.readexactly(length))
        return outcome

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


def serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Where a pipe can hold a whole page, a worker does not wait for the engine to pass it on piece by piece.
    with suppress(AttributeError, OSError):
        fcntl.fcntl(sys.stdin, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    # A library's warning on stderr would have cron send mail after every run.
    logging.captureWarnings(True)
    garbage.collect_rarely()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            call, seconds = pickle.load(sys.stdin.buffer)
            # Ends a call that runs away after the parent, who would have ended it, was killed.
            signal.alarm(int(seconds) + 5)
            answer = pickle.dumps(_outcome(call))
            signal.alarm(0)
            answers.write(len(answer).to_bytes(_LENGTH_BYTES) + answer)
            answers.flush()


def _outcome(call: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return call(), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error
