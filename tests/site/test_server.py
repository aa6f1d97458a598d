import gzip
from contextlib import closing
from http.client import HTTPConnection

import pytest

from witsend.site.cli import main
from witsend.site.server import serving

FILES = {"index.html": b"<p>Hello", "a/b.wasm": b"\0asm", "a/b.mjs": b"export {}", "a/b.png": b"."}


@pytest.fixture(scope="module")
def server():
    with serving(FILES, prefix="/game/") as server:
        yield server


def get(server, path, headers=None):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


def test_only_this_machine_is_let_in_by_default(server):
    assert server.server_address[0] == "127.0.0.1"


def test_the_page_is_at_the_sub_path(server):
    assert get(server, "/game/?from=home")[1] == FILES["index.html"]
    assert get(server, "/game")[0].headers["Location"] == "/game/"


@pytest.mark.parametrize("path", ["/", "/index.html", "/game/a/", "/game/../pyproject.toml"])
def test_nothing_but_the_site_is_served(server, path):
    assert get(server, path)[0].status == 404


@pytest.mark.parametrize(
    ("name", "kind"), [("a/b.wasm", "application/wasm"), ("a/b.mjs", "text/javascript")]
)
def test_code_is_gzipped_under_the_type_that_browsers_demand(server, name, kind):
    response, body = get(server, f"/game/{name}", {"Accept-Encoding": "gzip, br"})
    assert response.headers.get_content_type() == kind
    assert response.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(body) == FILES[name]


def test_files_are_cached_as_on_pages(server):
    first, _ = get(server, "/game/a/b.png")
    again, body = get(server, "/game/a/b.png", {"If-None-Match": first.headers["ETag"]})
    assert first.headers["Cache-Control"] == "max-age=600"
    assert (again.status, body) == (304, b"")


def test_a_port_in_use_is_explained(server, capsys):
    assert main(["serve", "--port", str(server.server_port)]) == 1
    assert "try another --port" in capsys.readouterr().err
