"""Firefox and WebKit, under Selenium. Each driver is named, so that Selenium fetches none."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.browser.needs import program


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # No name resolves, so that nothing can reach another host.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it is given a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            shown = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(path, env=os.environ | shown)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()
