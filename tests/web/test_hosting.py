"""`hazard serve`, and getting friends to it. Network addresses are made up, and never opened."""

import json
import mimetypes
import signal
import socket
import subprocess
import sys
from contextlib import nullcontext
from http.client import HTTPResponse
from types import SimpleNamespace
from unittest.mock import AsyncMock

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hazard import HazardError
from hazard.cli.commands import serve as command
from hazard.rooms.limits import Limits
from hazard.web import names, sharing
from hazard.web import server as serving
from hazard.web.app import create_app
from hazard.web.names import OwnNames
from tests.web.serving import Server

SERVE = [sys.executable, "-m", "hazard", "serve"]


def test_a_busy_port_or_an_unusable_database_is_refused_and_the_server_plays_on(
    server, table, tmp_path
):
    for db, port, told in (
        (tmp_path / "db", server.port, "try --port"),
        (server.db, 0, "another server"),
        (tmp_path / "missing" / "db", 0, "cannot use"),
        (tmp_path, 0, "cannot use"),
    ):
        with pytest.raises(HazardError, match=told):
            command.command(db=db, port=port)
    table.play("Ann: stake 10")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal there")
def test_it_serves_on_loopback_and_stops_quietly(tmp_path):
    with subprocess.Popen(
        [*SERVE, "--port", "0", "--db", tmp_path / "db"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            assert httpx.post(f"{url}api/tables", trust_env=False, timeout=30).status_code == 201
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1] == ""
        finally:
            process.kill()


def pretend_adapters(monkeypatch, routed=None, **addresses):
    monkeypatch.setattr(sharing, "_routed_address", lambda: routed)
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(sharing.ifaddr, "get_adapters", lambda: adapters)
    names._this_computer.cache_clear()


def test_the_home_network_comes_first(monkeypatch):
    pretend_adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="10.0.0.5",
        eth1="169.254.3.3",
        eth2=("fe80::1", 0, 2),
        wlan0="192.168.1.7",
    )
    assert sharing.lan_addresses() == ["192.168.1.7", "10.0.0.5", "172.17.0.1"]


HOME = {"wlan0": "192.168.1.7", "eth0": ("fd00::7", 0, 0), "eth1": ("fe80::1", 0, 2)}


@pytest.fixture
def pretend_serving(monkeypatch, tmp_path):
    """Run the command with no socket. Gives the address asked for, and the server's own names."""
    seen = SimpleNamespace()

    def listen(host, port):
        seen.host = host
        return nullcontext(SimpleNamespace(getsockname=lambda: (host, port)))

    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.home.test")
    monkeypatch.setattr(serving, "_listen", listen)
    monkeypatch.setattr(serving, "_allow_open_files", lambda _: None)
    monkeypatch.setattr(serving, "_tune_interpreter", lambda: None)
    monkeypatch.setattr(serving, "create_app", lambda *given: setattr(seen, "names", given[-1]))
    monkeypatch.setattr(serving.uvicorn, "Config", lambda *_, **__: None)
    monkeypatch.setattr(serving.uvicorn, "Server", lambda _: SimpleNamespace(serve=AsyncMock()))
    yield lambda **options: command.command(db=tmp_path / "db", **options) or seen
    names._this_computer.cache_clear()


@pytest.mark.parametrize(
    ("options", "adapters", "host", "here", "told"),
    [
        ({}, HOME, "127.0.0.1", "127.0.0.1", "Add --lan"),
        ({"lan": True}, HOME, "0.0.0.0", "127.0.0.1", "can join at http://192.168.1.7:8000/\n"),
        ({"lan": True}, {"lo": "127.0.0.1"}, "0.0.0.0", "127.0.0.1", "not seem to be on a network"),
        ({"host": "::"}, HOME, "::", "[::1]", "can join at http://[fd00::7]:8000/\n"),
        ({"host": "::"}, {"wlan0": "192.168.1.7"}, "::", "[::1]", "with an IPv6 address"),
    ],
)
def test_the_banner(monkeypatch, capsys, pretend_serving, options, adapters, host, here, told):
    pretend_adapters(monkeypatch, **adapters)
    assert pretend_serving(**options).host == host
    banner = capsys.readouterr().out
    assert banner.startswith(f"Hazard is open at http://{here}:8000/\n")
    assert told in banner
    assert ("█" in banner) == ("can join at" in told)


LOOPBACK = {"127.0.0.1:8000", "localhost", "LOCALHOST.:9", "[::1]:8000"}
MACHINE = {"192.168.1.7:8000", "[fd00::7]:8000", "attic:8000", "attic.local", "attic.home.test"}
PUBLIC = {"dice.test", "dice.test:8443"}
OTHERS = {"elsewhere.test", "localhost.elsewhere.test", "127.0.0.1.elsewhere.test", "192.168.1.8"}
OTHERS |= {"attic.elsewhere.test", "a.dice.test", "a@localhost", "a/.localhost", "[", "[::1", ":"}


@pytest.mark.parametrize(
    ("options", "own"),
    [
        ({}, LOOPBACK),
        ({"url": "https://Dice.test/hazard"}, LOOPBACK | PUBLIC),
        ({"lan": True}, LOOPBACK | MACHINE),
        ({"host": "::"}, LOOPBACK | MACHINE),
        ({"host": "192.168.1.7"}, LOOPBACK | MACHINE),
    ],
)
def test_the_servers_own_names(monkeypatch, pretend_serving, options, own):
    pretend_adapters(monkeypatch, **HOME)
    include = pretend_serving(**options).names.include
    assert set(filter(include, LOOPBACK | MACHINE | PUBLIC | OTHERS)) == own


def test_an_address_gained_while_serving_is_answered(monkeypatch, pretend_serving):
    pretend_adapters(monkeypatch, wlan0="192.168.1.7")
    include = pretend_serving(lan=True).names.include
    monkeypatch.setattr(names, "time", SimpleNamespace(monotonic=lambda: 0))
    assert not include("10.0.0.5")
    sharing.ifaddr.get_adapters()[0].ips[0].ip = "10.0.0.5"
    names.time.monotonic = lambda: 1
    assert include("10.0.0.5")


def test_a_request_under_another_sites_name_is_refused(server, table):
    site = f"elsewhere.test:{server.port}"
    headers = {"Host": site, "Origin": f"http://{site}"}
    asked = [("POST", "/api/tables"), ("GET", table.path), ("GET", "/static/base.css")]
    replies = [server.client.request(*each, headers=headers) for each in asked]
    refusals = [(reply.status_code, reply.json()) for reply in replies]
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=20) as line,
        pytest.raises(InvalidStatus) as caught,
    ):
        connect(f"ws://{site}{table.path}/events", sock=line, origin=headers["Origin"], proxy=None)
    refusals.append((caught.value.response.status_code, json.loads(caught.value.response.body)))
    for status, body in refusals:
        assert (status, body["code"]) == (403, "foreign-host")
        assert "behind a proxy" in body["message"]
        assert "--url" in body["message"]


def test_small_messages_are_not_delayed_on_any_event_loop():
    with (
        serving._listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as line,
    ):
        assert line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(
    ("visited", "lan", "link", "loopback"),
    [
        ("http://localhost:8000/", None, "http://localhost:8000/t/x", True),
        ("http://[::1]:8000/", None, "http://[::1]:8000/t/x", True),
        ("http://127.0.0.1:8000/", "http://192.0.2.7:8000/", "http://192.0.2.7:8000/t/x", False),
        ("https://dice.test/", "http://192.0.2.7:8000/", "https://dice.test/t/x", False),
    ],
)
def test_an_invitation_has_the_link_that_friends_can_use(visited, lan, link, loopback):
    invitation = sharing.invitation(visited, sharing.Addresses(lan=lan), "x")
    assert (invitation["url"], invitation["loopback"]) == (link, loopback)
    assert invitation["qr"].startswith("data:image/svg+xml")


def test_a_table_on_loopback_says_so(server, table):
    shared = table.request("GET", "/share").json()
    assert (shared["url"], shared["loopback"]) == (f"{server.url}/t/{table.id}", True)


@pytest.mark.parametrize(
    ("routed", "first"),
    [("10.0.0.5", "10.0.0.5"), ("10.8.0.2", "192.168.56.1"), (None, "192.168.56.1")],
)
def test_the_default_routes_address_comes_first_unless_it_is_a_tunnel(monkeypatch, routed, first):
    names = {"Ethernet 2": "192.168.56.1", "Hyper-V Virtual Ethernet Adapter": "192.168.80.1"}
    pretend_adapters(monkeypatch, routed, **names, WiFi="10.0.0.5", tun0="10.8.0.2")
    assert sharing.lan_addresses()[0] == first


def test_scripts_are_served_as_scripts_whatever_the_registry_says():
    mimetypes.init()
    mimetypes.add_type("text/plain", ".js")
    create_app(None, Limits(), sharing.Addresses(), OwnNames())
    assert mimetypes.guess_type("api.js")[0] == "text/javascript"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("https://Example.org:443/hazard", "https://example.org/hazard/"),
        (" http://[::1]:8080 ", "http://[::1]:8080/"),
        ("https://bücher.test/dés/", "https://xn--bcher-kva.test/d%C3%A9s/"),
    ],
)
def test_a_public_address_is_read_as_a_browser_would(typed, read):
    assert sharing.public_url(typed) == read


@pytest.mark.parametrize("typed", ["", "example.org/x", "ftp://a/", "http://a:x/", "http://a/?b"])
def test_a_bad_public_address_is_refused(typed):
    with pytest.raises(HazardError, match="--url needs an address such as"):
        sharing.public_url(typed)


def test_a_public_address_is_in_every_link_and_trusted_as_an_origin(tmp_path):
    with Server(tmp_path / "db", url="https://dice.test:8443/hazard") as server:
        table = server.table("Ann")
        link = f"https://dice.test:8443/hazard/t/{table.id}"
        assert table.request("GET", "/share").json()["url"] == link
        assert table.request("POST", "/links", "Ann").json()["url"].startswith(f"{link}#")
        for origin, status in (("https://dice.test:8443", 201), ("https://dice.test", 403)):
            for path in ("/api/tables", "/hazard/api/tables"):
                assert server.client.post(path, headers={"Origin": origin}).status_code == status
        assert server.client.get("/", headers={"Host": "dice.test"}).status_code == 200
        assert server.client.get("/t/abc/?x=1").headers["location"] == "../abc?x=1"
        assert server.client.get("/hazard/static/base.css").status_code == 200


@pytest.mark.parametrize("framing", ["length", "chunked"])
@pytest.mark.parametrize("piece", [1, 1000])
def test_a_request_that_offers_http2_keeps_its_body(server, framing, piece):
    head = "POST /api/tables HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade, HTTP2-Settings\r\n"
    head += "Upgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    rest = {
        "length": 'Content-Length: 18\r\n\r\n{"rules":"french"}',
        "chunked": 'Transfer-Encoding: chunked\r\n\r\n12\r\n{"rules":"french"}\r\n0\r\n\r\n',
    }
    request = (head + rest[framing]).encode()
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(2):
            for at in range(0, len(request), piece):
                line.sendall(request[at : at + piece])
            (reply := HTTPResponse(line)).begin()
            opened = server.client.get(f"/api/tables/{json.load(reply)['id']}").json()
            assert opened["about"]["rules"]["title"].startswith("French")
