"""Starting: slowly, not at all, with no signal, and into a new version."""

import pytest
from playwright.sync_api import expect

from support.browser import GM, at_the_table
from support.campaigns import party
from witsend.site import bundle
from witsend.site.paths import read_tree
from witsend.site.server import serving
from witsend.storage.backups import read_backup

WASM = "**/pyodide.asm.wasm"


@pytest.fixture
def server(site):
    with serving(read_tree(site), prefix="/wits-end/") as server:
        yield server


def test_the_last_screen_shows_at_once_and_a_tap_on_it_is_kept(gm):
    gm.import_backup(party()).kept()
    held = []
    gm.page.context.route(WASM, lambda route: route.continue_() if held else held.append(route))
    gm.page.goto(gm.url)
    gm.page.get_by_role("button", name="Next round").click()
    expect(gm.page.locator("#loading")).to_contain_text("%")
    assert gm.page.locator("html[data-ready]").count() == 0
    held[0].continue_()
    expect(gm.ready().page.locator(".case")).to_contain_text("00:00:15")


@pytest.mark.parametrize("missing", [WASM, "**/library.tar"])
@pytest.mark.slow
def test_a_failed_start_says_why_offers_the_campaigns_and_can_be_retried(gm, missing):
    gm.import_backup(party())
    gm.page.context.route(missing, lambda route: route.fulfill(status=503))
    gm.page.reload()
    expect(gm.page.locator("#failed")).to_contain_text("503")
    assert rescued(gm) == party().state
    gm.page.context.unroute(missing)
    assert "Doc Okonjo" in gm.tap("Try again").text


def rescued(gm):
    with gm.page.expect_download() as download:
        gm.page.get_by_role("button", name="Download my campaigns").click()
    return read_backup(download.value.path().read_bytes()).campaigns[0].state


@pytest.mark.slow
def test_a_start_that_is_cut_off_hangs_or_crashes_ends_in_a_message_and_a_retry(gm):
    page, failed = gm.import_backup(party()).page, gm.page.locator("#failed")
    page.route("**/main.js", lambda route: route.fulfill(body=route.fetch().body()[:900]))
    page.reload()
    expect(failed).to_contain_text("could not be downloaded")
    assert rescued(gm) == party().state
    page.unroute("**/main.js")

    page.clock.install()
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    page.clock.fast_forward(80_000)
    expect(failed).to_contain_text("stopped answering")
    page.unroute("**/worker.js")

    # A tab that is killed gets no pagehide in which to clear its mark.
    page.evaluate("addEventListener('pagehide', () => sessionStorage['witsend-page:starting'] = 1)")
    page.reload()
    expect(failed).to_contain_text("closed the page as it started")
    assert rescued(gm) == party().state
    assert "Doc Okonjo" in gm.tap("Try again").text


@pytest.mark.parametrize(
    "lacking",
    [
        "delete String.prototype.toWellFormed",
        # Chrome 111 ignores the button that is passed with a form.
        "FormData = class extends FormData { constructor(form) { super(form) } }",
    ],
)
def test_an_older_browser_is_told_so_and_downloads_no_python(browser, site_url, lacking):
    with at_the_table(browser, site_url) as gm:
        asked = []
        gm.page.on("request", lambda request: asked.append(request.url))
        gm.page.add_init_script(lacking)
        gm.page.goto(site_url)
        expect(gm.page.locator("#failed")).to_contain_text("needs Safari 16.4")
        assert [url for url in asked if "python-" in url or "worker" in url] == []
        assert [error.message for error in gm.errors] == ["This browser is too old."]
        gm.errors.clear()


# Put before the worker's code. Both of Pyodide's wasm-gc modules are known by what they export.
NOTE_WASM_GC = b"""self.wasmGc = [];
{ const note = (module) => {
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    if (names.length < 3) wasmGc.push(...names.filter((name) => /trampoline|JsvError/.test(name)));
    return module;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => compile(bytes).then(note);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => note(new Module(bytes)) });
}"""


@pytest.mark.parametrize(("touch_points", "wasm_gc_modules"), [(5, 0), (0, 2)], ids=["iPad", "Mac"])
def test_an_ipad_gets_no_wasm_gc_and_a_mac_no_iphone_advice(
    browser, server, touch_points, wasm_gc_modules
):
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"
    (worker,) = (name for name in server.files if name.endswith("/worker.js"))
    server.files = server.files | {worker: NOTE_WASM_GC + server.files[worker]}
    with at_the_table(browser, server.url, user_agent=mac) as gm:
        gm.page.add_init_script(f"""navigator.standalone = false
            Object.defineProperty(navigator, 'maxTouchPoints', {{value: {touch_points}}})""")
        assert "Doc Okonjo" in gm.open().import_backup(party()).text
        assert gm.page.workers[0].evaluate("new Set(wasmGc).size") == wasm_gc_modules
        assert gm.page.locator("#safari").is_visible() == bool(touch_points)


def installed(gm):
    gm.open().page.wait_for_selector("html[data-offline-ready]", state="attached")
    return gm


def test_after_one_visit_a_whole_check_works_with_no_signal(browser, server):
    with at_the_table(browser, server.url, service_workers="allow") as gm:
        expect(installed(gm).page.locator("#toast")).to_have_text("Ready to work with no signal.")
        server.files = {}
        gm.page.context.set_offline(True)
        gm.page.goto(server.url.removesuffix("/"))
        gm.ready().tap("Try a sample party").tap("Horror check").tap("The drowned choir")
        assert gm.tap("Roll").reload().page.locator(".story").count() == 4


class Watched(dict):
    """The server's files, noting which are asked for."""

    def __init__(self, files):
        super().__init__(files)
        self.asked = set()

    def get(self, name):
        self.asked.add(name)
        return super().get(name)


def version(gm):
    return gm.page.locator("script[src]").get_attribute("src").partition("/")[0]


def look_for_update(gm):
    """Returns once the download has ended, one way or the other."""
    gm.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update()
        while (installing?.state === 'installing') await new Promise((r) => setTimeout(r, 50))
    }""")


def test_an_update_arrives_whole_or_not_at_all_and_waits_for_the_word(browser, server, monkeypatch):
    (archive,) = (body for name, body in server.files.items() if name.endswith("app.tar"))
    monkeypatch.setattr(bundle, "app_archive", lambda _: archive)  # compiling it again is slow
    assets = bundle.page_assets
    monkeypatch.setattr(bundle, "page_assets", lambda given: assets(given) | {"new.txt": b"new"})
    newer = bundle.site_files()
    with at_the_table(browser, server.url, service_workers="allow") as gm:
        old = version(installed(gm).import_backup(party()))

        server.files = {name: body for name, body in newer.items() if not name.endswith("app.tar")}
        look_for_update(gm)
        assert version(gm.reload()) == old
        expect(gm.page.locator("#update")).to_be_hidden()

        server.files = Watched(newer)
        look_for_update(gm)
        expect(gm.page.locator("#update")).to_be_visible()

        gm.page.evaluate("() => { put = localStorage.setItem; Storage.prototype.setItem = null }")
        gm.tap("Next round").tap("Update now")
        expect(gm.page.locator("#update")).to_contain_text("Export first")
        gm.page.evaluate("() => { Storage.prototype.setItem = put }")
        gm.tap("Try saving again")

        other = GM(gm.page.context.new_page(), gm.url).open(gm.address)
        assert version(other) == old
        with gm.page.expect_navigation():
            gm.page.get_by_role("button", name="Update now").click()
        assert version(gm.ready()) != old
        assert "Doc Okonjo" in gm.text
        assert version(other.tap("Next round")) == old  # it was not reloaded under the GM's hand
        assert not [name for name in server.files.asked if name.startswith("python-")]


@pytest.mark.slow
def test_with_its_cache_wiped_an_old_worker_loads_the_new_version(browser, server):
    with at_the_table(browser, server.url, service_workers="allow") as gm:
        installed(gm).page.evaluate(
            "async () => (await caches.keys()).map((n) => caches.delete(n))"
        )
        server.files = server.files | {"index.html": server.files["index.html"] + b"<p id=new>"}
        assert gm.reload().page.locator("#new").count() == 1


@pytest.mark.slow
def test_over_plain_http_all_but_offline_use_works(browser, site):
    files = read_tree(site)
    url = "http://witsend.test/wits-end/"  # never looked up: every request is answered below
    with serving(files, prefix="/wits-end/") as server, at_the_table(browser, url) as gm:
        gm.page.context.route(
            "**/*",
            lambda route: route.fulfill(
                response=route.fetch(url=route.request.url.replace(url, server.url))
            ),
        )
        gm.open().tap("Try a sample party").tap("Horror check").tap("The drowned choir")
        assert not gm.page.evaluate("isSecureContext")
        assert gm.tap("Roll").reload().page.locator(".story").count() == 4
