"""Which feeds a run answers for, given the configs that it found and the feeds that the state knows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from feedspiders.errors import ConfigError
from feedspiders.jobs import Job
from feedspiders.state.store import Store


def take_roll(store: Store, found: Sequence[Job], roots: Sequence[PurePath]) -> list[Job]:
    """The jobs to run. Feeds whose configs are gone from `roots` leave the report; those from elsewhere stay."""
    known = store.listed_sources()
    names_by_source = defaultdict(list)
    for name, source in known.items():
        names_by_source[source].append(name)

    jobs = []
    for job in found:
        # A multi-feed file that no longer parses has not lost its feeds: they have failed.
        inner = [name for name in names_by_source[job.source] if name.startswith(f"{job.name}/")]
        is_unreadable = isinstance(job.config, ConfigError) and inner
        jobs += [replace(job, name=name) for name in inner] if is_unreadable else [job]

    present, covered = {job.name for job in jobs}, set(roots)
    missing = ((name, source) for name, source in known.items() if name not in present)
    store.unlist(name for name, source in missing if source in covered or not covered.isdisjoint(source.parents))
    return list({job.name: job for job in jobs}.values())
