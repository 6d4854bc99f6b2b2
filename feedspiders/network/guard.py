"""Which addresses a request may go to: public ones, and the private ones that the operator has chosen."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from scrapy.settings import BaseSettings

from feedspiders.errors import ConfigError
from feedspiders.network.addresses import Address, is_localhost, is_public, literal
from feedspiders.network.errors import RefusedError
from feedspiders.network.origins import Origin

_SETTING = "FEEDSPIDERS_ALLOW_PRIVATE"
_HOST_NAME = re.compile(r"[\w.-]*[a-z][\w.-]*")
_LOOPBACK = literal("127.0.0.1")


class Guard:
    """`check` judges what a URL shows, for each feed. `allows` judges what a name resolves to, alike for all feeds.

    No connection is thus open to one feed and closed to another without `check` knowing, so feeds can share them.
    """

    def __init__(self, settings: BaseSettings) -> None:
        self.names: set[str] = set()
        self.networks: list[IPv4Network | IPv6Network] = []
        self.faults: list[str] = []
        for entry in ",".join([os.environ.get(_SETTING, ""), *settings.getlist(_SETTING)]).replace(",", " ").split():
            self._add(entry.lower())

    def _add(self, entry: str) -> None:
        try:
            self.networks.append(ip_network(entry.strip("[]"), strict=False))
        except ValueError:
            if _HOST_NAME.fullmatch(entry):
                self.names.add(entry.rstrip("."))
            else:
                self.faults.append(entry)

    def check_setting(self) -> None:
        if self.faults:
            raise ConfigError(
                f"{_SETTING}: {self.faults[0]!r} is neither a host nor a network; write them like nas.lan,10.0.0.0/8"
            )

    def check(self, target: Origin, own: Origin) -> None:
        """`own` is where the feed's `channel.url` points."""
        address = _LOOPBACK if is_localhost(target.host) else literal(target.host)
        if address is None or self.allows(target.host, address):
            return
        if address.is_link_local or (target.host, target.port) != (own.host, own.port):
            raise refusal(target.host, address)

    def allows(self, host: str, address: Address) -> bool:
        return is_public(address) or host in self.names or any(address in network for network in self.networks)


def refusal(host: str, address: Address) -> RefusedError:
    subject = f"{host} is" if host == str(address) else f"{host} is {address},"
    return RefusedError(f"refused: {subject} a private address. If it is yours, list it in {_SETTING}.")
