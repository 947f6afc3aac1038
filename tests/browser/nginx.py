"""Real nginx on loopback, unprivileged, with the configuration that the hosting page gives."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.device import PATIENCE
from tests.browser.needs import program

_HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
_CERTIFY = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def _recipe(port, upstream):
    """At a sub-path and on other ports, with a certificate and places for nginx's own files."""
    [recipe] = re.findall(r"```nginx\n(.*?)```", _HOSTING.read_text(encoding="utf-8"), re.DOTALL)
    files = "access_log off; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    files += "".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "location / {": "location /hazard/ {",
        "http {": "http {" + files,
    }
    for old, new in changes.items():
        assert recipe.count(old) == 1, old
        recipe = recipe.replace(old, new)
    return f"daemon off; pid nginx.pid; {recipe}"


@contextmanager
def nginx(port, upstream):
    path, openssl = program("nginx", "/usr/sbin/nginx"), program("openssl")
    # pytest's own folders are closed to other users.
    with TemporaryDirectory() as home:
        Path(home, "nginx.conf").write_text(_recipe(port, upstream), encoding="utf-8")
        options = {"cwd": home}
        if os.geteuid() == 0:
            shutil.chown(home, "nobody")
            options |= {"user": "nobody", "group": 65534, "extra_groups": []}
        subprocess.run([openssl, *_CERTIFY.split()], check=True, capture_output=True, **options)
        command = [path, "-p", home, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command, **options) as proxy:
            try:
                deadline = time.monotonic() + PATIENCE
                while not Path(home, "nginx.pid").exists():  # It is written once nginx listens.
                    assert proxy.poll() is None, "nginx refused the recipe"
                    assert time.monotonic() < deadline
                    time.sleep(0.02)
                yield
            finally:
                proxy.terminate()
