"""The app is kept on the device, plays with no signal, and takes new builds."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.app import STARTING, SUB_PATH, App
from tests.browser.party import Party
from tests.browser.test_app import keep_score, reopen
from tests.browser.test_challenges import play_out
from tools.build_app import assemble

pytestmark = pytest.mark.slow
DELAY_KEEPING = """if (navigator.serviceWorker) {
    const workers = ServiceWorkerContainer.prototype, { register } = workers;
    const asked = new Promise((go) => { window.keepNow = go; });
    workers.register = function (script) { return asked.then(() => register.call(this, script)); };
}"""

LOSE_ONE_FILE = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete((await cache.keys()).find(({ url }) => url.endsWith("/python.zip")));
}"""
WHEN_ONE_IS_LEFT = """async () => {
    while ((await caches.keys()).length > 1) await new Promise((wake) => setTimeout(wake, 100));
    return caches.keys();
}"""
EMPTY_THE_CACHE = "async () => { for (const n of await caches.keys()) await caches.delete(n) }"
RELEASED_WORKER = Path(__file__).parents[1] / "released/76dc752/service-worker.js"
# What that release's front page does once a new build is waiting.
ASK_TO_TAKE_OVER = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (!registration.waiting) await new Promise((wake) => setTimeout(wake, 100));
    registration.waiting.postMessage("take over");
}"""
IPHONE = (
    "navigator.standalone = false; Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
)


@pytest.fixture
def own_app(app, tmp_path):
    """A copy whose host may be stopped, or given a new build."""
    shutil.copytree(app.site, tmp_path / "site")
    with App(tmp_path / "site") as own:
        yield own


def wait_until_kept(phone):
    expect(phone.text("Ready to play offline.")).to_be_visible(timeout=STARTING * 1000)


def reload_until_kept(phone):
    """Come back to an emptied app, which reloads itself once more."""
    phone.page.tab.evaluate("setTimeout(() => location.reload()); window.isOld = true")
    phone.page.wait_for_function("() => !window.isOld")
    wait_until_kept(phone)


def builds_left(page):
    """Wait until the caches have been cleared down to one, and give its build."""
    return [name.split()[-1] for name in page.evaluate(WHEN_ONE_IS_LEFT)]


def publish_a_change(app, scratch):
    """Put a new build at the host, and give the names of the old one and the new."""
    folder = app.site / SUB_PATH
    [old] = (path for path in folder.iterdir() if path.is_dir())
    files = shutil.copytree(old, scratch / "files")
    (files / "static/new.txt").write_text("A change.")
    return old.name, assemble(files, folder)


def test_an_evening_with_no_signal(own_app, device, tmp_path):
    phone = device(own_app.url, app=own_app)
    wait_until_kept(phone)
    own_app.stop()
    phone.page.reload()
    wait_until_kept(phone)
    expect(phone.text("need a server")).to_be_visible()
    expect(phone.text("Shaken dice Every phone")).to_be_hidden()
    phone.check_access()
    phone.button(re.compile("A first lesson")).click()
    phone.page.wait_for_url("**/t/*")
    assert play_out(Party(own_app, {"You": phone}))["challenge"]["score"] is not None
    phone.button("More challenges").click()

    keep_score(own_app, phone)
    expect(phone.button("Invite")).to_be_hidden()
    assert len(phone.page.workers) == 1
    party = reopen(own_app, phone)
    party.throw("Ann", 2, 2)
    party.check_pages()
    phone.button("Table").click()
    expect(phone.button("Leave: Bob")).to_be_visible()
    expect(phone.button("Change device: Bob")).to_be_hidden()
    with phone.page.expect_download() as download:
        phone.role("link", "Download the record").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    command = [sys.executable, "-m", "hazard", "replay", saved, "--json"]
    purses = json.loads(subprocess.check_output(command))["purses"]
    assert (saved.suffix, purses) == (".hazard", party.at_rest()["purses"])
    assert purses["Ann"] > purses["Bob"]


def test_a_new_build_waits_for_the_front_page_and_keeps_a_game_in_mid_round(
    own_app, device, tmp_path
):
    phone = device(own_app.url, app=own_app)
    wait_until_kept(phone)
    before = keep_score(own_app, phone).at_rest()

    (cname := own_app.site / SUB_PATH / "CNAME").write_text("example.org")
    old, new = publish_a_change(own_app, tmp_path)
    assert (cname.exists(), cname.with_name(old).exists()) == (True, False)
    phone.page.reload()
    expect(phone.button("First die 1")).to_be_visible()
    phone.page.tab.evaluate("""async () => {
        const kept = await navigator.serviceWorker.ready;
        while (!kept.waiting) await new Promise((wake) => setTimeout(wake, 100));
    }""")
    assert f"/{old}/" in phone.page.evaluate("location.href")

    own_app.stop()
    with phone.page.expect_event("load"):
        phone.role("link", "Hazard").click()
    phone.page.started()
    phone.role("region", "My games").get_by_role("link").click()
    phone.page.wait_for_url("**/t/*")
    assert f"/{new}/" in phone.page.evaluate("location.href")
    party = Party(own_app, {"Ann": phone, "Bob": phone})
    assert (party.at_rest()["chance"], party.at_rest()["bets"]) == (4, before["bets"])
    party.throw("Ann", 2, 2)
    assert party.at_rest()["last_round"]["won"]

    # Once the app is closed, the old build is cleared away.
    outside = phone.page.context.new_page()
    outside.route("**/outside", lambda route: route.fulfill(body="", content_type="text/html"))
    outside.goto(urljoin(own_app.url, "/outside"))
    phone.page.close()
    assert builds_left(outside) == [new]


def test_a_build_published_during_the_first_visit_is_the_one_that_plays(own_app, device, tmp_path):
    phone = device(own_app.url, app=own_app, script=DELAY_KEEPING)
    _, new = publish_a_change(own_app, tmp_path)
    with phone.page.expect_event("load", timeout=STARTING * 1000):
        phone.page.tab.evaluate("keepNow()")
    own_app.stop()
    phone.page.started()
    phone.button("Play now").click()
    expect(phone.role("region", "Your move")).to_be_visible()
    assert f"/{new}/" in phone.page.evaluate("location.href")


def test_two_copies_at_one_host_do_not_both_hold_its_games(own_app, device):
    shutil.copytree(own_app.site / SUB_PATH, own_app.site / f"{SUB_PATH}-2")
    second = device(own_app.url, app=own_app).page.context.new_page()
    second.goto(f"{own_app.url}-2/")
    expect(second.get_by_text("Hazard is open in another tab")).to_be_visible()


def test_an_emptied_cache_is_owned_up_to_and_filled_again(own_app, device, tmp_path):
    phone = device(own_app.url, app=own_app)
    wait_until_kept(phone)
    phone.page.evaluate(LOSE_ONE_FILE)
    folder = own_app.site / SUB_PATH
    away = folder.rename(folder.with_name("away"))
    phone.page.goto(own_app.url)
    expect(phone.text("Offline play lacks some files")).to_be_visible()
    away.rename(folder)
    phone.page.tab.evaluate("dispatchEvent(new Event('online'))")
    wait_until_kept(phone)

    # The worker that is left cannot fill its cache from a host that has moved on.
    phone.page.evaluate(EMPTY_THE_CACHE)
    _, new = publish_a_change(own_app, tmp_path)
    reload_until_kept(phone)
    own_app.stop()
    phone.page.reload()
    phone.button("Play now").click()
    expect(phone.role("region", "Your move")).to_be_visible()
    assert f"/{new}/" in phone.page.evaluate("location.href")


@pytest.mark.parametrize("is_emptied", [False, True], ids=["whole", "emptied"])
def test_the_released_service_worker_gives_way(own_app, device, tmp_path, is_emptied):
    script = own_app.site / SUB_PATH / "service-worker.js"
    filled_in = re.findall(r"^const (?:BUILD|FILES) .*\n", script.read_text(), re.MULTILINE)
    script.write_text(re.sub(r"(?:.*\{\{.*\n)+", "".join(filled_in), RELEASED_WORKER.read_text()))
    phone = device(own_app.url, app=own_app)
    phone.page.wait_for_function(
        "() => navigator.serviceWorker.controller", timeout=STARTING * 1000
    )
    _, new = publish_a_change(own_app, tmp_path)
    if is_emptied:
        phone.page.evaluate(EMPTY_THE_CACHE)
        reload_until_kept(phone)
    else:
        phone.page.evaluate(ASK_TO_TAKE_OVER)
        assert builds_left(phone.page) == [new]
    own_app.stop()
    phone.page.reload()
    assert f"/{new}/" in phone.page.evaluate("location.href")


def test_an_iphone_is_led_to_install_before_it_is_promised_anything(app, device):
    phone = device(app.url, app=app, script=IPHONE)
    expect(phone.text("Add to Home Screen")).to_be_in_viewport()
    phone.check_access()
    phone.button("Play now").click()
    expect(phone.role("region", "Your move")).to_be_visible()
    phone.role("link", "Hazard").click()
    with phone.page.expect_download():
        phone.button("Save this tab’s games").click()
    expect(phone.text("offline")).to_be_hidden()

    phone.page.tab.evaluate("navigator.standalone = true")
    phone.page.goto(app.url)
    wait_until_kept(phone)
    expect(phone.text("Add to Home Screen")).to_be_hidden()
