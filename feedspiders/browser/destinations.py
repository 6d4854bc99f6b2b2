"""Where a connection for a host really goes: to the addresses that the guard admits, or to the operator's proxy."""

import asyncio
import socket
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from scrapy.exceptions import CannotResolveHostError

from feedspiders.network.addresses import is_localhost, literal
from feedspiders.network.guard import Guard, refusal
from feedspiders.network.origins import Origin


@dataclass(frozen=True, slots=True)
class Proxy:
    host: str
    port: int
    user: str = field(repr=False)
    password: str = field(repr=False)

    @property
    def authorization(self) -> str | None:
        credentials = b64encode(f"{self.user}:{self.password}".encode()).decode()
        return f"Proxy-Authorization: Basic {credentials}" if self.user else None

    def for_playwright(self) -> dict[str, str]:
        host = f"[{self.host}]" if ":" in self.host else self.host
        credentials = {"username": self.user, "password": self.password} if self.user else {}
        bypass = ",".join(filter(None, ["<-loopback>", getproxies().get("no")]))
        return {"server": f"http://{host}:{self.port}", "bypass": bypass, **credentials}


def upstream_proxy(target: Origin) -> Proxy | None:
    """By `http_proxy`, `https_proxy` and `no_proxy`."""
    url = getproxies().get(target.scheme)
    if not url or proxy_bypass(target.host):
        return None
    parts = urlsplit(url if "//" in url else f"//{url}")
    return Proxy(parts.hostname or "", parts.port or 80, unquote(parts.username or ""), unquote(parts.password or ""))


async def addresses_of(host: str, guard: Guard) -> list[str]:
    """For a host that has passed `Guard.check`. Raises RefusedError or CannotResolveHostError if there are none."""
    if address := literal(host):
        return [host if ":" in host else str(address)]
    if is_localhost(host):
        return ["::1", "127.0.0.1"]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise CannotResolveHostError(host) from error
    resolved = {written: address for *_, (written, *_) in found if (address := literal(str(written)))}
    if admitted := [str(written) for written, address in resolved.items() if guard.allows(host, address)]:
        return admitted
    raise refusal(host, next(iter(resolved.values())))
