"""What a command costs, over all its processes."""

import os
import subprocess
import time
from contextlib import suppress
from statistics import median
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measure(command, folder):
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    cpu_before, started, peak = sum(os.times()[2:4]), time.monotonic(), 0
    with psutil.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(sum(os.times()[2:4]) - cpu_before, time.monotonic() - started, peak / 2**20)


def compare(title, commands, folder, rounds, before_round=lambda: None):
    """Prints the medians. The first command is the floor of the others, and all take turns so that noise hits all."""
    costs = {name: [] for name in commands}
    for _ in range(rounds):
        before_round()
        for name, command in commands.items():
            costs[name].append(measure(command, folder))
    medians = {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}
    floor = next(iter(medians.values()))
    print(f"\n{title:<36}{'CPU s':>8}{'x floor':>9}{'wall s':>8}{'x floor':>9}{'MB':>6}")
    for name, (cpu, wall, megabytes) in medians.items():
        print(f"  {name:<34}{cpu:8.2f}{cpu / floor.cpu:9.2f}{wall:8.2f}{wall / floor.wall:9.2f}{megabytes:6.0f}")
