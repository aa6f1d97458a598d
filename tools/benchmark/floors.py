"""The floors of two measures: a start with no campaign, and a check less its time in Python."""

from statistics import median

from tools.benchmark import parties
from tools.benchmark.bench import bring
from tools.benchmark.measures import time_check, time_returns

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
    start, ready, _ = time_returns(bench)
    yield f"Return visit: ready, no campaign ({ready:,.0f} ms)", ready / start, None, "×"


def check_floor(bench):
    gm = bring(bench.gm, parties.veteran(100))
    gm.page.evaluate(_TIME_PYTHON)
    turns = [(time_check(gm, 6), gm.page.evaluate("inPython")) for _ in bench.repeats(15)]
    yield "Group check of six", median(whole for whole, _ in turns), 25, "ms"
    yield "The same, less its time in Python", median(a - b for a, b in turns), None, "ms"
