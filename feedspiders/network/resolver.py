"""The guard at the point where a name becomes the address that is connected to."""

from collections.abc import Callable, Sequence
from typing import Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy.crawler import Crawler
from scrapy.resolver import CachingHostnameResolver
from twisted.internet.interfaces import IAddress, IHostResolution, IResolutionReceiver
from zope.interface import implementer

from feedspiders.network.addresses import Address, is_localhost, literal
from feedspiders.network.guard import Guard

# Twisted can only report a refused name as unknown. This says why, to whoever gets that error.
refused_names: dict[str, Address] = {}


class GuardedResolver(CachingHostnameResolver):
    _guard: Guard
    _proxies: set[str | None]

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        resolver = super().from_crawler(crawler, reactor)
        resolver._guard = Guard(crawler.settings)
        proxies = (url for scheme, url in getproxies().items() if scheme in ("http", "https"))
        resolver._proxies = {urlsplit(url if "//" in url else f"//{url}").hostname for url in proxies}
        return resolver

    def resolveHostName(
        self,
        resolutionReceiver: IResolutionReceiver,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[type[IAddress]] | None = None,
        transportSemantics: str = "TCP",
    ) -> IHostResolution:
        host = hostName.lower().rstrip(".")
        receiver: Any = _Filter(resolutionReceiver, lambda address: self._admits(host, address))
        return super().resolveHostName(receiver, hostName, portNumber, addressTypes, transportSemantics)

    def _admits(self, host: str, address: Address) -> bool:
        checked_by_url = literal(host) or (is_localhost(host) and address.is_loopback)
        if checked_by_url or host in self._proxies or self._guard.allows(host, address):
            return True
        refused_names[host] = address
        return False


@implementer(IResolutionReceiver)
class _Filter:
    def __init__(self, receiver: Any, admits: Callable[[Address], bool]) -> None:
        self._receiver = receiver
        self._admits = admits

    def resolutionBegan(self, resolutionInProgress: IHostResolution) -> None:
        self._receiver.resolutionBegan(resolutionInProgress)

    def addressResolved(self, address: Any) -> None:
        if (resolved := literal(address.host)) and self._admits(resolved):
            self._receiver.addressResolved(address)

    def resolutionComplete(self) -> None:
        self._receiver.resolutionComplete()
