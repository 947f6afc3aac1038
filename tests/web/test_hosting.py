"""`hazard serve`, and getting friends to it. Network addresses are made up, and never opened."""

import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from hazard.cli.commands import serve as command
from hazard.web import server as serving
from hazard.web import sharing

SERVE = [sys.executable, "-m", "hazard", "serve"]


def failure(*options):
    done = subprocess.run([*SERVE, *map(str, options)], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_busy_port_is_one_line(server, tmp_path):
    assert "try --port" in failure("--port", server.port, "--db", tmp_path / "db")


def test_a_database_in_use_or_out_of_reach_is_one_line(server, tmp_path):
    assert "another server" in failure("--port", 0, "--db", server.db)
    assert "cannot use" in failure("--port", 0, "--db", tmp_path / "missing" / "db")
    assert "cannot use" in failure("--port", 0, "--db", tmp_path)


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


def pretend_adapters(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(sharing.ifaddr, "get_adapters", lambda: adapters)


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


@pytest.mark.parametrize(
    ("lan", "adapters", "host", "told"),
    [
        (False, {"wlan0": "192.168.1.7"}, "127.0.0.1", "Add --lan"),
        (True, {"wlan0": "192.168.1.7"}, "0.0.0.0", "can join at http://192.168.1.7:"),
        (True, {"lo": "127.0.0.1"}, "0.0.0.0", "not seem to be on a network"),
    ],
)
def test_the_banner(monkeypatch, capsys, tmp_path, lan, adapters, host, told):
    asked = []
    pretend_adapters(monkeypatch, **adapters)
    monkeypatch.setattr(serving, "_listen", lambda host, _: asked.append(host) or socket.socket())
    monkeypatch.setattr(serving, "_allow_open_files", lambda _: None)
    monkeypatch.setattr(serving.gc, "freeze", lambda: None)
    monkeypatch.setattr(serving.uvicorn, "Config", lambda *_, **__: None)
    monkeypatch.setattr(serving.uvicorn, "Server", lambda _: SimpleNamespace(run=lambda _: None))
    command.command(db=tmp_path / "db", lan=lan)
    banner = capsys.readouterr().out
    assert asked == [host]
    assert told in banner
    assert ("█" in banner) == ("can join at" in told)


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
    invitation = sharing.invitation(visited, lan, "x")
    assert (invitation["url"], invitation["loopback"]) == (link, loopback)
    assert invitation["qr"].startswith("data:image/svg+xml")


def test_a_table_on_loopback_says_so(server, table):
    shared = table.request("GET", "/share").json()
    assert (shared["url"], shared["loopback"]) == (f"{server.url}/t/{table.id}", True)
