"""Getting friends to a table: addresses on the local network, and QR codes."""

from ipaddress import ip_address
from typing import TypedDict
from urllib.parse import urlsplit

import ifaddr
import segno

from hazard.rooms.replies.results import SeatCode

_VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vboxnet", "vEthernet", "veth", "virbr")


class Invitation(TypedDict):
    """A link, its QR code as a data URI, and whether only the server's own computer can use it."""

    url: str
    qr: str
    loopback: bool


class SeatLink(SeatCode, Invitation):
    """A private link to one seat."""


def is_loopback(host: str) -> bool:
    """Whether an address is of no use to another device."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home network first."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def invitation(visited_url: str, lan_url: str | None, table: str) -> Invitation:
    """A table's link. A host who is browsing on the server itself is given the network's."""
    is_local = is_loopback(urlsplit(visited_url).hostname or "")
    url = f"{lan_url if is_local and lan_url else visited_url}t/{table}"
    qr = segno.make_qr(url[:1000]).svg_data_uri(scale=6, light="white")
    return {"url": url, "qr": qr, "loopback": is_local and lan_url is None}
