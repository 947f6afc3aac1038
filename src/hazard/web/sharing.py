"""Getting friends to a table: addresses on the local network, and QR codes."""

import re
import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote as escape
from urllib.parse import urlsplit

import ifaddr
import segno

from hazard.core.errors import HazardError
from hazard.core.wording import quote
from hazard.rooms.taking_seats import Invitation

_VIRTUAL_ADAPTERS = ("br-", "docker", "vboxnet", "veth", "virbr", "virtual", "vmnet")
_TUNNELS = ("tun", "utun", "wg", "tailscale", "wireguard", "tap-")
_USUAL_PORTS = {"http": 80, "https": 443}
_ELSEWHERE = "192.0.2.1"  # Reserved for documentation. Nothing is sent to it.


@lru_cache(maxsize=64)  # Every request asks.
def is_loopback(host: str) -> bool:
    """Whether an address is of no use to another device."""
    try:
        return (address := ip_address(host)).is_loopback or address.is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def public_url(text: str) -> str:
    """The address that `--url` gives, as a browser would write it, ending in a slash."""
    try:
        url = urlsplit(text.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        host = ""
    if not host or url.scheme not in _USUAL_PORTS or re.search(r"[?#@\s\0-\x1f]", text.strip()):
        told = f"--url needs an address such as https://dice.example.org/, not {quote(text)}"
        raise HazardError("bad-options", told)
    host = f"[{host}]" if ":" in host else host
    place = host if port in (None, _USUAL_PORTS[url.scheme]) else f"{host}:{port}"
    return f"{url.scheme}://{place}{escape(url.path.rstrip('/'), safe='/%')}/"


def lan_addresses(version: int = 4) -> list[str]:
    """This computer's addresses in one version of IP, the likeliest to be at home first.

    That is the default route's, unless it is a tunnel, which friends in the room are not on.
    """
    routed, found = _routed_address(), []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_tunnel, is_virtual = name.startswith(_TUNNELS), any(v in name for v in _VIRTUAL_ADAPTERS)
        for ip in (each.ip if isinstance(each.ip, str) else each.ip[0] for each in adapter.ips):
            address = ip_address(ip)
            if address.version == version and not is_loopback(ip) and not address.is_link_local:
                found.append((is_tunnel, ip != routed, is_virtual, ip[:8] != "192.168.", ip))
    return [address for *_, address in sorted(found)]


def _routed_address() -> str | None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((_ELSEWHERE, 9))  # This only looks up the route.
        return str(probe.getsockname()[0])
    return None


class Addresses(NamedTuple):
    """Where others reach the server: the `public` address of a proxy, or that on the `lan`."""

    public: str | None = None
    lan: str | None = None


def invitation(visited_url: str, addresses: Addresses, table: str) -> Invitation:
    """A table's link. A host who is browsing on the server itself is given the network's."""
    is_local = is_loopback(urlsplit(visited_url).hostname or "")
    root = addresses.public or (addresses.lan if is_local else None) or visited_url
    url = f"{root}t/{table}"
    qr = segno.make_qr(url[:1000]).svg_data_uri(scale=6, light="white")
    return {"url": url, "qr": qr, "loopback": is_loopback(urlsplit(root).hostname or "")}
