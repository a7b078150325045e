"""Firefox and WebKit as Debian builds them. Playwright needs builds of its own, so these are driven by WebDriver."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.command import Command

PATIENCE = 60  # seconds; only a failing test waits that long
WIDTH, HEIGHT = 1200, 900
# The pages' address is in figures. With no names looked up, Firefox cannot call on its own services.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


class Browser:
    """What a reader does with a mouse and keys, and what a reader sees. Elements are named by CSS selectors."""

    def __init__(self, driver):
        self.driver = driver

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector)

    def count(self, selector):
        return len(self.texts(selector))

    def wait_for(self, selector, text=""):
        deadline = time.monotonic() + PATIENCE
        while not any(text in each for each in self.texts(selector)):
            assert time.monotonic() < deadline, f"no {selector} with {text!r} among {self.texts(selector)}"
            time.sleep(0.05)

    def box(self, selector):
        self.wait_for(selector)
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def drag(self, selector, *legs):
        """Presses the middle of an element, moves by each leg, and lets go."""
        self.wait_for(selector)
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center', inline: 'center'})", selector)
        box = self.box(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y)}, {"type": "pointerDown", "button": 0}]
        for across, down in legs:
            x, y = x + across, y + down
            actions.append({"type": "pointerMove", "x": round(x), "y": round(y)})
        actions.append({"type": "pointerUp", "button": 0})
        self.perform([{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}])

    def click(self, selector):
        self.drag(selector)

    def type(self, keys):
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": actions}])


class Firefox(Browser):
    def open(self, address):
        self.driver.navigate(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def perform(self, actions):
        self.driver.actions.perform(actions)


class WebKit(Browser):
    def open(self, address):
        self.driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def perform(self, actions):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": actions})


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {names[0]} on the PATH")
    return path


@contextmanager
def firefox(folder):
    driver = Marionette(
        bin=program("firefox-esr"),
        port=free_port(),
        headless=True,
        prefs=OFFLINE,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=WIDTH, height=HEIGHT)
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def virtual_screen():
    """WebKit has no headless mode. Xvfb chooses a free display, and prints its number once it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    path = program("WebKitWebDriver")
    with virtual_screen() as display:
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(path, env={**os.environ, **settings})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield WebKit(driver)
