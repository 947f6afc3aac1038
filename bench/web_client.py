"""A server on loopback, and players light enough that one core can drive a thousand of them."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from hazard.live.shaken.proofs import SECRET_BYTES, commitment

_SEQ = re.compile(r'"seq":(\d+)')
_ATTEMPT = re.compile(r'"shake":{"attempt":(\d+)')  # A proof has the attempt before.
_ids = count()


@contextmanager
def running_server(db: Path, source: Path | None = None) -> Iterator[tuple[int, int]]:
    """The port and process id of `hazard serve`, perhaps run from another `source` folder."""
    environment = os.environ | ({"PYTHONPATH": str(source)} if source else {})
    command = [sys.executable, "-m", "hazard", "serve", "--port", "0", "--db", str(db)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout is not None
            yield int(server.stdout.readline().rpartition(":")[2].strip("/\n")), server.pid
        finally:
            server.kill()


class Http:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @staticmethod
    async def open(port: int) -> "Http":
        """Connect."""
        return Http(*await asyncio.open_connection("127.0.0.1", port))

    async def post(self, path: str, body: object, token: str = "") -> Any:
        """The reply to a request, which must succeed."""
        data = json.dumps(body)
        head = (
            f"POST /api/tables{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
        )
        return json.loads(await self._send(f"{head}\r\nContent-Length: {len(data)}\r\n\r\n{data}"))

    async def get(self, path: str) -> bytes:
        """The same for a page or a question."""
        return await self._send(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")

    async def move(self, table_id: str, token: str, words: str) -> int:
        """Make a move, and give its `seq`."""
        reply = await self.post(f"/{table_id}/moves", {"id": next(_ids), "move": words}, token)
        return int(reply["seq"])

    async def _send(self, request: str) -> bytes:
        self._writer.write(request.encode())
        headers = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        reply = await self._reader.readexactly(
            int(re.findall(r"content-length: (\d+)", headers)[0])
        )
        if not headers.startswith("HTTP/1.1 2"):
            raise RuntimeError(f"{request} was refused: {reply.decode()}")
        return reply


class Party:
    """Four people at a table, each with a socket, who always make the sensible move."""

    def __init__(self, http: Http, table_id: str, tokens: dict[str, str]) -> None:
        self._http, self._table_id, self._tokens = http, table_id, tokens
        self._seen = dict.fromkeys(tokens, 0)
        self._latest = ""
        self._secrets: dict[str, bytes] = {}
        self._news = asyncio.Event()
        self._readers: list[asyncio.Task[None]] = []

    @staticmethod
    async def gather(port: int, dice: str) -> "Party":
        """Open a table and join it. Nobody may call dice, so throws land without a pause."""
        http = await Http.open(port)
        table = await http.post("", {"set": {"dice_calls": 0}, "turn_timer": 3600, "dice": dice})
        names = ("Ann", "Bob", "Cat", "Dan")
        seats = {n: await http.post(f"/{table['id']}/seats", {"name": n}) for n in names}
        party = Party(http, table["id"], {name: seat["token"] for name, seat in seats.items()})
        for name, token in party._tokens.items():
            url = f"ws://127.0.0.1:{port}/api/tables/{table['id']}/events"
            socket = await connect(url, proxy=None, ping_interval=None)
            party._latest = str(await socket.recv())
            await socket.send(json.dumps({"type": "hello", "tokens": [token]}))
            if dice == "shaken":
                await party._shake(name, socket, party._latest)
            party._readers.append(asyncio.create_task(party._read(name, socket)))
        return party

    @property
    def throws_lost(self) -> int:
        """The throws that were lost to a missing secret."""
        return int((json.loads(self._latest)["state"]["shake"] or {"lost": 0})["lost"])

    async def move(self) -> float:
        """Seconds from sending the next move until all four have its event."""
        state = json.loads(self._latest)["state"]
        player = state["awaited"][0] if state["awaited"] else state["caster"]
        advice = next(seat["advice"] for seat in state["seats"] if seat["name"] == player)
        start = time.perf_counter()
        seq = await self._http.move(self._table_id, self._tokens[player], advice["words"])
        while min(self._seen.values()) < seq:
            self._news.clear()
            await self._news.wait()
        return time.perf_counter() - start

    async def _read(self, name: str, socket: ClientConnection) -> None:
        async for message in socket:
            if isinstance(message, str) and (found := _SEQ.search(message)):
                if int(found[1]) > max(self._seen.values()):
                    self._latest = message
                self._seen[name] = int(found[1])
                self._news.set()
                if self._secrets and ('"proof"' in message or '"pinned":true' in message):
                    await self._shake(name, socket, message)

    async def _shake(self, name: str, socket: ClientConnection, message: str) -> None:
        """Commit to each new attempt, and reveal at its verdict, as a page would."""
        attempt, seat = int(_ATTEMPT.findall(message)[-1]), list(self._tokens).index(name)
        if '"pinned":true' in message:
            kind, value = "reveal", self._secrets[name]
        else:
            self._secrets[name] = secret = os.urandom(SECRET_BYTES)
            kind, value = "commit", commitment(bytes.fromhex(self._table_id), attempt, seat, secret)
        await socket.send(
            json.dumps({"type": kind, "attempt": attempt, "seat": seat, "value": value.hex()})
        )
