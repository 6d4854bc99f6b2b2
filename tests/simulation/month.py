"""Two runs a day, some of them killed, and then years of rare runs. Everything is checked after every run."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from tests.simulation.keeper import Keeper
from tests.simulation.subscriber import Subscriber
from tests.simulation.world import World
from tests.support.news import QUICK_RETRIES

_KILLED = 0.3
_PATIENCE = 600


@dataclass(frozen=True)
class Size:
    feeds: int
    days: int
    feeds_a_host: int
    page_size: int
    outages_a_run: int
    timeout: float


class Month:
    """The seed fixes what the sites do and which runs are killed. Where in its work a kill finds a run is chance."""

    def __init__(self, cli, size, seed, log=lambda line: None):
        self._cli, self._size, self._log = cli, size, log
        self._random = Random(seed)
        self._state = cli.folder / "state.db"
        self.world = World(cli, Random(seed), size.feeds, size.feeds_a_host, size.page_size)
        self.keeper = Keeper(self.world, cli.folder / "feeds")
        self.subscribers = [Subscriber(paper, cli.folder / f"feeds/{paper.name}.xml") for _, paper in self.world.papers]
        self.runs = self.kills = 0

    def live(self):
        with closing(self.world):
            for _ in range(2 * self._size.days):
                self._half_a_day(self._size.outages_a_run, kill=self._random.random() < _KILLED)
            for _ in range(50):
                if not self.world.outages:
                    break
                self._half_a_day(0, kill=False)
            assert not self.world.outages, f"unreported: {self.world.outages}"
            self._years()

    def _half_a_day(self, new_outages, kill):
        self._cli.clock += timedelta(hours=12)
        self.world.move_on(new_outages)
        self._run(kill)

    def _years(self):
        """Items that have dropped out are remembered for a year, so only after that can the state stand still."""
        sizes = []
        for _ in range(5):
            self._cli.clock += timedelta(days=200)
            for _, paper in self.world.papers:
                paper.replace_all(self.world.now())
            self._run(kill=False)
            with closing(sqlite3.connect(self._state)) as db:
                sizes.append(sum(map(len, db.iterdump())))
        self._log(f"characters in the state, 200 days apart: {sizes}")
        assert sizes[4] < 1.02 * sizes[2], f"growing: {sizes}"

    def _run(self, kill):
        world, started = self.world, self.world.now()
        for host in world.hosts:
            host.prepare()
        timeout = self._size.timeout if world.is_slow else _PATIENCE
        settings = (*QUICK_RETRIES, "-s", "RETRY_TIMES=1", "-s", f"DOWNLOAD_TIMEOUT={timeout}")
        running = self._cli.start("feedspiders", "run", "configs", "--state", self._state, *settings)
        if kill:
            self._kill(running.process)
        done = running.wait(_PATIENCE)

        killed = kill and done.code < 0
        self.runs, self.kills = self.runs + 1, self.kills + killed
        read = self.keeper.check_killed(started) if killed else self.keeper.check_finished(done, started)
        for (host, paper), subscriber in zip(world.papers, self.subscribers, strict=True):
            pages = paper.pages
            subscriber.was_shown([story for path in pages if path in host.shown for story in pages[path]], started)
            subscriber.check(
                [story for path in read.get(paper.name, ()) for story in pages[path]], started, world.now()
            )
        size = sum(path.stat().st_size for path in self._cli.folder.glob("state.db*"))
        ending = "killed" if killed else "finished"
        day = self._cli.clock / timedelta(days=1)
        self._log(f"day {day:6.1f}  {ending:8}  {world.requests:4} requests  state {size / 2**20:5.1f} MiB")

    def _kill(self, process):
        """Counted in requests, so that a kill finds a run at work on any machine."""
        requests, delay = self._random.randrange(self._size.feeds + 1), self._random.uniform(0, 0.03)
        while process.is_alive() and self.world.requests < requests:
            time.sleep(0.002)
        time.sleep(delay)
        process.kill()
