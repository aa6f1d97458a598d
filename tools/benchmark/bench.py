"""The browsers that the measures share, and the baseline that their targets are scaled by."""

from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from support.browser import GM, PHONE
from tools.benchmark.baseline import baseline_files
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend.site.server import serving

STOPWATCH = Path(__file__).with_name("stopwatch.js")
USUAL_BASELINE = 2_900  # ms. Every target in milliseconds is for a machine that takes this long.


class Bench(ExitStack):
    def __init__(self, playwright, files, once=False):
        super().__init__()
        self.playwright, self.files, self.once = playwright, files, once
        self.baseline_starts = []

    def repeats(self, usual):
        return range(1 if self.once else usual)

    @contextmanager
    def profile(self):
        """A browser profile on disk, as a real one is: only that keeps compiled WebAssembly."""
        with (
            TemporaryDirectory() as folder,
            self.playwright.chromium.launch_persistent_context(
                folder, executable_path=find_chromium(), args=QUIET_FLAGS, viewport=PHONE
            ) as context,
        ):
            context.add_init_script(path=STOPWATCH)
            yield context

    @contextmanager
    def visitor(self, files=None):
        """A GM with a profile of their own, after their first visit."""
        with serving(files or self.files, "/wits-end/") as server, self.profile() as context:
            gm = GM(context.pages[0], server.url).open()
            if files is None:
                gm.page.wait_for_selector("html[data-offline-ready]", state="attached")
            yield gm

    def settle(self, *gms):
        """Two visits that are long enough for the browser to optimize and keep the WebAssembly."""
        for _ in range(0 if self.once else 2):
            for gm in gms:
                gm.reload()
            gms[0].page.wait_for_timeout(4_000)
        return gms[0]

    @cached_property
    def gm(self):
        """One settled GM, for every measure that needs no profile of its own."""
        return self.settle(self.enter_context(self.visitor()))

    @cached_property
    def baseline_files(self):
        return baseline_files()

    @property
    def baseline(self):
        """The baseline's start in ms. It is measured now, unless a measure has done so."""
        if not self.baseline_starts:
            with self.visitor(self.baseline_files) as empty:
                self.settle(empty)
                for _ in self.repeats(3):
                    self.time_baseline(empty)
        return median(self.baseline_starts)

    def time_baseline(self, empty):
        self.baseline_starts.append(returned(empty).page.evaluate("ready"))

    def scaled(self, milliseconds):
        return milliseconds * self.baseline / USUAL_BASELINE


def bring(gm, campaign):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": campaign.export().encode()}
    gm.visit("/backup/import").field("Backup file").set_input_files(file)
    return gm.tap("Preview").tap("Import").kept()


def returned(gm):
    gm.page.wait_for_timeout(700)
    return gm.reload()
