import gzip
import json
import posixpath
import re

import pytest

from witsend.site import bundle
from witsend.site.assets import OLDEST_BROWSERS
from witsend.site.bundle import site_files
from witsend.site.live_assets import needs_a_relay
from witsend.site.paths import PROJECT, read_tree
from witsend.site.reachable import reachable


@pytest.fixture(scope="module")
def files(site):
    return read_tree(site)


def folders(files):
    return {name.partition("/")[0] for name in files if "/" in name}


def test_a_first_visit_is_within_its_size(files):
    fetched = (content for name, content in files.items() if not needs_a_relay(name))
    assert sum(len(gzip.compress(content, 6)) for content in fetched) <= 7_100_000


def test_the_welcome_is_readable_within_its_size(files):
    page = files["index.html"].decode()
    linked = re.findall(r'<(?:link rel="stylesheet" href|script type="module" src)="(.*?)"', page)
    fonts = [name for name in files if name.endswith(".woff2")]
    assert (len(linked), len(fonts), "<img" in page) == (2, 1, False)
    first_screen = ("index.html", *linked, *fonts)
    assert sum(len(gzip.compress(files[name], 6)) for name in first_screen) <= 100_000


def test_every_link_is_relative_and_leads_to_a_file(files):
    (css,) = (name for name in files if name.endswith("/app.css"))
    page = re.findall(
        r'<(?:link|script|img)\b[^>]*(?:href|src)="(.*?)"', files["index.html"].decode()
    )
    icons = [icon["src"] for icon in json.loads(files["manifest.webmanifest"])["icons"]]
    styles = [
        posixpath.normpath(posixpath.join(posixpath.dirname(css), url))
        for url in re.findall(
            r"""url\(["']?(?!["']?(?:data:|#|%23))([^"')]+)""", files[css].decode()
        )
    ]
    assert css in page
    assert {*page, *icons, *styles} <= files.keys()


def test_every_file_but_the_live_tables_is_kept_for_offline_use(files):
    kept = re.findall(r'url:"(.*?)",revision', files["sw.js"].decode())
    live = {name for name in files if name.startswith("live-")}
    assert set(kept) == files.keys() - {"sw.js", "play.html", "join.html"} - live


def test_styles_are_lowered_to_the_oldest_browsers(files):
    styles = [content for name, content in files.items() if name.endswith(".css")]
    assert styles
    assert not any(b"light-dark(" in style for style in styles)


def test_the_oldest_browsers_are_named_alike_everywhere(files):
    for text in (files["index.html"].decode(), (PROJECT / "README.md").read_text(encoding="utf-8")):
        assert all(name.capitalize() in text for name in OLDEST_BROWSERS)


def test_pages_is_told_not_to_run_jekyll(site):
    assert (site / ".nojekyll").exists()


@pytest.mark.parametrize(
    "part", ["Pyodide", "Python", "pydantic_core", "jinja2", "segno", "Workbox", "IM Fell English"]
)
def test_licences_travel_with_the_site(files, part):
    assert f"===== {part} =====".encode() in files["licenses.txt"]


def test_a_change_to_the_app_keeps_the_runtimes_addresses(files, monkeypatch):
    monkeypatch.setattr(bundle, "app_archive", lambda _: b"another app")
    changed = site_files()
    assert [name[:4] for name in folders(changed) - folders(files)] == ["app-"]
    assert changed["sw.js"] != files["sw.js"]


def test_an_unused_module_is_cut_only_where_its_import_is_deferred():
    def module(name, needs=(), may_need=()):
        return {name: {"file": name, "needs": list(needs), "may_need": list(may_need)}}

    modules = module("root", ["email.utils.quote"], ["pdb", "csv"])
    for name in ("email", "email.utils", "pdb", "csv", "unmentioned"):
        modules |= module(name)
    assert reachable(["root"], modules) == {"root", "email", "email.utils", "csv"}
