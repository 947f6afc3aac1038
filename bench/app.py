"""The app's size, start, taps and challenges, in Chromium, beside a bare Pyodide."""

import gzip
import shutil
import statistics
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from bench.measure import report
from hazard.match.challenges import CHALLENGES
from tools.build_app import PYODIDE, build

STARTS = 5
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then((python) => postMessage(python.runPython("1")));"""
BARE_START = """() => new Promise((resolve) => {
    new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now());
})"""
PLAYABLE = """() => frames[0]?.document.querySelector("#lead button:not([data-idle])")
    && performance.now()"""
# An ordinary table, where a stake can be made and withdrawn again and again.
OPEN = """async () => {
    const { openTable } = await import(new URL("static/front/opening.js", document.baseURI));
    openTable({}, "You", 3);
}"""
# From the click to the frame that shows its result.
TAP = """(button) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the tap did nothing")), 5000);
    const began = performance.now();
    const done = () => requestAnimationFrame(() => resolve(performance.now() - began));
    const changes = { childList: true, subtree: true, characterData: true };
    new MutationObserver(done).observe(document.querySelector("#log"), changes);
    button.click();
})"""
SOLVE = """async (name) => {
    const ask = async (path, body) => JSON.parse(
        (await hazardShell.link.call("request", "POST", path, JSON.stringify(body), "")).text);
    let [last, frozen] = [performance.now(), 0];
    const began = last;
    const beat = setInterval(() => {
        [last, frozen] = [performance.now(), Math.max(frozen, performance.now() - last)];
    }, 10);
    const { id } = await ask(`/api/challenges/${name}`, {});
    await ask(`/api/tables/${id}/seats`, { name: "You" });
    clearInterval(beat);
    return [performance.now() - began, frozen];
}"""


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def _measure(page: Page, url: str) -> bool:
    page.goto(f"{url}/app/")
    page.frame_locator("#page").get_by_text("Ready to play offline.").wait_for()
    solves = [page.evaluate(SOLVE, each.name) for each in CHALLENGES]
    page.frames[1].evaluate(OPEN)
    page.wait_for_function(PLAYABLE)
    table, ours, bare = page.url, [], []
    for _ in range(STARTS):
        page.goto(f"{url}/bare/console.txt")
        bare.append(page.evaluate(BARE_START))
        page.goto(table)
        ours.append(page.wait_for_function(PLAYABLE, polling=10).json_value())
    taps = []
    for selector in ["#lead .primary", 'button:text-is("Withdraw")'] * 10:
        time.sleep(1.2)  # The bots cover, and the buttons settle.
        taps.append(page.frame_locator("#page").locator(selector).evaluate(TAP))
    print(f"A cached start takes {min(ours):.0f} ms, and a bare Pyodide's {min(bare):.0f} ms.")
    print(f"The median tap is shown in {statistics.median(taps):.0f} ms.")
    return (
        report("The start over a bare Pyodide's", min(ours) / min(bare), at_most=1.5)
        & report("Milliseconds for the slowest of 20 taps", max(taps), at_most=100)
        & report("Seconds for the slowest challenge", max(ms for ms, _ in solves) / 1e3, at_most=5)
        & report("Milliseconds that the page stood still", max(ms for _, ms in solves), at_most=100)
    )


def main() -> bool:
    """Run the benchmark."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder)
        build(site / "app")
        files = (path for path in (site / "app").rglob("*") if path.is_file())
        size = sum(len(gzip.compress(path.read_bytes())) for path in files)
        shutil.copytree(PYODIDE, site / "bare")
        (site / "bare/worker.js").write_text(BARE_WORKER)
        (site / "bare/console.txt").write_text("A page from which to start the worker.")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
            Thread(target=host.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
            )
            met = _measure(browser.new_page(), f"http://127.0.0.1:{host.server_port}")
            host.shutdown()
    return met & report("Megabytes, compressed", size / 1e6, at_most=7)


if __name__ == "__main__":
    sys.exit(not main())
