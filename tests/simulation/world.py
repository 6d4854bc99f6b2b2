"""The loopback sites that serve the papers, fail now and then, and note what they have shown."""

import ssl
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import cycle

import trustme

from tests.simulation.faults import BAD_CERTIFICATE, FAULTS, TIMED_OUT, TOLD_TO_WAIT, WAIT, Fault
from tests.simulation.papers import KINDS, MEDIA_TYPES
from tests.support.web import Reply, Site

_NEVER = datetime.fromtimestamp(0, UTC)
_PASSING = [fault for fault in FAULTS if fault.passes]


@dataclass
class Outage:
    """It lasts until it has been `reported`, so that no pause or kill can hide it."""

    fault: Fault
    runs_left: int
    reported: bool = False


class Host:
    """`outages` are by path, with None for the whole host. `shown` has the paths answered since it was cleared."""

    def __init__(self, number, authority, now):
        self._now = now
        self._tls = authority and ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        address = f"127.0.{1 + number // 250}.{1 + number % 250}"
        self._certificates = authority and (authority.issue_cert(address), authority.issue_cert("another.test"))
        self.site = Site(address, self._tls)
        self.site["*"] = self._answer
        self.papers, self.outages, self.hiccups, self.shown = {}, {}, {}, set()
        self.wait_until = _NEVER

    @property
    def is_secure(self):
        return self._tls is not None

    def prepare(self):
        self.site.hits.clear()
        self.shown.clear()
        if self._tls:
            self._certificates[None in self.outages].configure_cert(self._tls)

    def _answer(self, hit):
        outage = self.outages.get(hit.path)
        if fault := outage.fault if outage else self.hiccups.pop(hit.path, None):
            if fault is TOLD_TO_WAIT:
                self.wait_until = self._now() + WAIT
            return fault.answer
        paper = self.papers[hit.path.split("/")[1]]
        body = paper.render(hit.path)
        self.shown.add(hit.path)
        headers = {"ETag": f'"{zlib.crc32(body.encode())}"'} if paper.max_items > paper.page_size else {}
        if headers and hit.headers["If-None-Match"] == headers["ETag"]:
            return Reply(status=304)
        return Reply(body, headers=headers, content_type=MEDIA_TYPES.get(type(paper), "text/html"))


class World:
    def __init__(self, cli, random, feeds, feeds_a_host, page_size):
        self._cli, self._random = cli, random
        self._faults = cycle(random.sample(FAULTS, len(FAULTS)))
        authority = trustme.CA()
        authority.cert_pem.write_to_path(cli.home / "authority.pem")
        cli.env["SSL_CERT_FILE"] = str(cli.home / "authority.pem")
        self.hosts = [Host(n, None if n % 5 else authority, self.now) for n in range(feeds // feeds_a_host)]
        self.papers = []
        for number, kind in zip(range(feeds), cycle(KINDS)):
            host = self.hosts[number // feeds_a_host % len(self.hosts)]
            paper = host.papers[f"p{number}"] = kind(f"p{number}", random, self.now(), page_size)
            self.papers.append((host, paper))
            cli.write(f"configs/{paper.name}.yml", paper.config(f"{host.site.url}/{paper.name}"))

    def now(self):
        return datetime.now(UTC) + self._cli.clock

    def close(self):
        for host in self.hosts:
            host.site.close()

    @property
    def outages(self):
        return [outage for host in self.hosts for outage in host.outages.values()]

    @property
    def is_slow(self):
        return any(outage.fault.cause == TIMED_OUT for outage in self.outages)

    @property
    def requests(self):
        return sum(len(host.site.hits) for host in self.hosts)

    def move_on(self, new_outages):
        for host in self.hosts:
            for outage in host.outages.values():
                outage.runs_left -= 1
            host.outages = {path: o for path, o in host.outages.items() if o.runs_left > 0 or not o.reported}
            host.hiccups = {}
        for _, paper in self.papers:
            paper.change(self.now())
        for _ in range(new_outages):
            self._start_outage(next(self._faults))
        # Where time-outs are short, a busy machine may use up the retry that is to hide a hiccup.
        for _ in range(0 if self.is_slow else new_outages):
            host, path = self._random.choice(self._working_pages())
            host.hiccups[path] = self._random.choice(_PASSING)

    def _start_outage(self, fault):
        outage = Outage(fault, runs_left=self._random.choice((1, 1, 2, 5)))
        if fault is BAD_CERTIFICATE:
            self._random.choice([host for host in self.hosts if host.is_secure]).outages.setdefault(None, outage)
        else:
            # A later page that has no items has ended the listing, and not failed.
            pages = [
                (host, path) for host, path in self._working_pages() if fault.name != "redesign" or "/2" not in path
            ]
            host, path = self._random.choice(pages)
            host.outages[path] = outage

    def _working_pages(self):
        return [(host, path) for host, paper in self.papers for path in paper.pages if path not in host.outages]
