"""The names that the server answers to.

Any site can point its own name at this computer, and its pages then pass for ours. Only the
`Host` header gives them away.
"""

import re
import socket
import time
from dataclasses import dataclass
from functools import lru_cache

import ifaddr

from hazard.web.sharing import is_loopback

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]*)?")


@dataclass(frozen=True)
class OwnNames:
    """Loopback, the names `given` in options and, `on_network`, this computer's own."""

    given: tuple[str, ...] = ()
    on_network: bool = False

    def include(self, host_header: str) -> bool:
        """Whether a request is meant for us. Any port will do, as a tunnel may change it."""
        if not (found := _HOST.fullmatch(host_header.lower())):
            return False
        name = _plain(found[1] or found[2])
        if is_loopback(name) or name in map(_plain, self.given):
            return True
        return self.on_network and name in _this_computer(int(time.monotonic()))


def _plain(name: str) -> str:
    return name.lower().removesuffix(".")


@lru_cache(maxsize=1)
def _this_computer(_second: int) -> frozenset[str]:
    """Looked up afresh each second, since a laptop may join a network while it serves."""
    name = _plain(socket.gethostname())
    short = name.partition(".")[0]
    ips = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = (ip if isinstance(ip, str) else ip[0] for ip in ips)
    return frozenset((name, short, f"{short}.local", *addresses))
