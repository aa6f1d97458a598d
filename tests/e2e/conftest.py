import pytest
from playwright.sync_api import sync_playwright

from support.browser import at_the_table
from support.built_site import built_site
from support.warm_page import WarmPage
from tools.chromium import QUIET_FLAGS, find_chromium
from witsend.site.paths import read_tree
from witsend.site.server import serving

# No name leads anywhere, but for one that stands for a computer on a home network.
ONLY_LOOPBACK = (
    "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost"
)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site. Every test shares it: copy it before changing it."""
    return built_site(tmp_path_factory)


@pytest.fixture(scope="session")
def site_url(site):
    """Under a sub-path, as on GitHub Pages. Ends in a slash."""
    with serving(read_tree(site), prefix="/wits-end/") as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # A test is over before optimizing its WebAssembly would pay.
        flags = [*QUIET_FLAGS, "--js-flags=--liftoff-only", "--disable-gpu", ONLY_LOOPBACK]
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def warm_page(browser, site_url):
    page = WarmPage(browser, site_url)
    yield page
    page.close()


@pytest.fixture
def gm(browser, site_url, warm_page, request):
    """A GM on a phone, at the welcome screen. Tests of the browser itself get a new profile."""
    if request.path.stem in ("test_starting", "test_storage", "test_moving"):
        with at_the_table(browser, site_url) as gm:
            yield gm.open()
    else:
        failed = request.session.testsfailed
        with warm_page.lent(lambda: request.session.testsfailed == failed) as gm:
            yield gm
