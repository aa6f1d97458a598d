"""The few WebDriver calls needed for a browser that Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

_direct = build_opener(ProxyHandler({}))


def _call(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"})
    with _direct.open(request, timeout=120) as response:
        return json.load(response)["value"]


def _eventually(attempt, what):
    for _ in range(1_200):
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise AssertionError(f"Gave up waiting for {what}.")


class Session:
    def __init__(self, url):
        self.url = url

    def send(self, command, **body):
        return _call(f"{self.url}/{command}", body)

    def text(self, selector):
        """Waits for the element, on a screen that Python has drawn."""
        script = "return document.querySelector(arguments[0])?.innerText"
        arguments = [f"html[data-ready]:not([data-busy]) {selector}"]
        return _eventually(
            lambda: self.send("execute/sync", script=script, args=arguments), selector
        )

    def click(self, selector):
        self.text(selector)
        (element,) = self.send("element", using="css selector", value=selector).values()
        self.send(f"element/{element}/click")


@contextmanager
def driven(command, capabilities):
    """Starts a driver on a free loopback port, and ends it with all that it started."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as driver:
        try:
            _eventually(lambda: _call(f"{url}/status"), "the driver")
            made = _call(f"{url}/session", {"capabilities": {"alwaysMatch": capabilities}})
            yield Session(f"{url}/session/{made['sessionId']}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
