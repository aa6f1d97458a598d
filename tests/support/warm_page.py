"""One page with Python running, lent to test after test, because a start takes seconds."""

from contextlib import ExitStack, contextmanager

from support.browser import at_the_table

# A test that calls any of these has changed the browser, so the next test gets a new page.
LASTING = "add_init_script emulate_media on route route_web_socket set_viewport_size".split()
EMPTY_STORAGE = """() => {
    localStorage.clear()
    sessionStorage.clear()
    dispatchEvent(new StorageEvent('storage'))
}"""


class WarmPage:
    def __init__(self, browser, url):
        self.browser, self.url, self.stack, self.gm = browser, url, ExitStack(), None

    def close(self):
        self.gm = None
        self.stack.close()

    @contextmanager
    def lent(self, passed):
        """A GM at the welcome screen, with nothing stored. `passed()` is asked after the test."""
        if self.gm is None:
            self._open()
        self.gm.taps, self.changed = 0, False
        yield self.gm
        alone = self.gm.page.context.pages == [self.gm.page]
        if passed() and alone and not self.changed and not self.gm.errors:
            self.gm.check_requests()
            self.gm.visit("/").page.evaluate(EMPTY_STORAGE)
            self.gm.ready().visit("/")
        else:
            self.close()

    def _open(self):
        self.gm = self.stack.enter_context(at_the_table(self.browser, self.url)).open()
        page = self.gm.page
        methods = [(page, name) for name in LASTING] + [(page.clock, "install")]
        methods += [(page.context, name) for name in ("add_init_script", "route", "set_offline")]
        for owner, name in methods:
            setattr(owner, name, self._noting(getattr(owner, name)))

    def _noting(self, method):
        def call(*given, **named):
            self.changed = True
            return method(*given, **named)

        return call
