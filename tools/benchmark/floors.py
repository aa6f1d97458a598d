"""The least that a start and a check could take, if the app's own Python took no time."""

from statistics import median
from unittest.mock import patch

from tools.benchmark import parties
from tools.benchmark.bench import bring, returned
from tools.benchmark.measures import time_check
from witsend.site import bundle
from witsend.site.bytecode import archive, joined

# It does what the baseline does, and then asks for the welcome.
NO_APP = b"""import json, jinja2
from pydantic import BaseModel
class One(BaseModel): n: int
class App:
    def __init__(self, stored): One(n=1)
    def serve(self, request, upload):
        return json.dumps({"url": "/", "html": "", "writes": {}}).encode()
"""
# Notes how long the worker takes over each check, from the page's side.
_TIME_PYTHON = """() => {
    const { postMessage } = Worker.prototype
    Worker.prototype.postMessage = function (message) {
        const start = performance.now(), answered = this.onmessage
        if (message.given?.url?.endsWith('/check')) this.onmessage = (event) => {
            window.inPython = performance.now() - start
            this.onmessage = answered
            answered(event)
        }
        postMessage.call(this, message)
    }
}"""


def start_floor(bench):
    packages = {"witsend/__init__.py": b"", "witsend/web/__init__.py": b""}
    app = archive(joined("app", packages | {"witsend/web/app.py": NO_APP}))
    with patch.object(bundle, "app_archive", return_value=app):
        sites = {"none of the app's Python": bundle.site_files(), "no campaign": bench.files}
    for what, files in sites.items():
        times = []
        for _ in bench.repeats(2):
            with bench.visitor(bench.baseline_files) as empty, bench.visitor(files) as gm:
                gm.page.wait_for_selector("html[data-offline-ready]", state="attached")
                bench.settle(empty, gm)
                for _ in bench.repeats(3):
                    bench.time_baseline(empty)
                    times.append(returned(gm).page.evaluate("ready"))
        ready, start = median(times), median(bench.baseline_starts[-len(times) :])
        yield f"Return visit: ready, {what} ({ready:,.0f} ms)", ready / start, None, "×"


def check_floor(bench):
    gm = bring(bench.gm, parties.veteran(100))
    gm.page.evaluate(_TIME_PYTHON)
    turns = [(time_check(gm, 6), gm.page.evaluate("inPython")) for _ in bench.repeats(15)]
    yield "Group check of six", median(whole for whole, _ in turns), 25, "ms"
    yield "The same, less its time in Python", median(a - b for a, b in turns), None, "ms"
