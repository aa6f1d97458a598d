"""A local stand-in for GitHub Pages: gzip, its MIME types and its ten-minute cache.

It also passes the live table's WebSockets on to a relay, so that one port serves both.
"""

import gzip
import hashlib
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread
from urllib.parse import unquote

from witsend.site.relay import OWN_RELAY

# Spelled out, because what `mimetypes` answers depends on the machine.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".tar": "application/x-tar",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
_ALREADY_COMPRESSED = (".png", ".woff2", ".zip")


class SiteServer(ThreadingHTTPServer):
    """Serves files from memory, so no request can reach the disk. `files` may be swapped."""

    request_queue_size = 64  # a first visit asks for everything at once

    def __init__(
        self, files: Mapping[str, bytes], host: str = "127.0.0.1", port: int = 0, prefix: str = "/"
    ) -> None:
        super().__init__((host, port), _Handler)
        self.files = files
        self.prefix = prefix
        self.relay_port: int | None = None  # on loopback
        self.phones_url = ""  # the site's address for other devices, if they are let in
        self.url = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{self.server_port}{prefix}"


@contextmanager
def serving(files: Mapping[str, bytes], prefix: str = "/") -> Iterator[SiteServer]:
    """Serves on a free loopback port, in the background, for the length of a `with`."""
    with SiteServer(files, prefix=prefix) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        port = self.server.relay_port
        if port and self.path == self.server.prefix + OWN_RELAY and self.headers["Upgrade"]:
            self._pass_to_relay(port)
        else:
            self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed in mid-download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002 - the base's name
        """Log nothing, so that the address to open stays visible in the terminal."""

    def _pass_to_relay(self, port: int) -> None:
        headers = (f"{name}: {value}" for name, value in self.headers.items())
        with socket.create_connection(("127.0.0.1", port)) as relay:
            relay.sendall("\r\n".join([self.requestline, *headers, "", ""]).encode("latin-1"))
            Thread(target=_copy, args=(relay, self.connection), daemon=True).start()
            _copy(self.connection, relay)

    def _send_headers(self) -> bytes:
        status, headers, body = self._answer(unquote(self.path.partition("?")[0]))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def _answer(self, path: str) -> tuple[HTTPStatus, dict[str, str], bytes]:
        prefix = self.server.prefix
        if f"{path}/" == prefix:
            return HTTPStatus.MOVED_PERMANENTLY, {"Location": prefix}, b""
        if path == prefix + OWN_RELAY:  # the GM's page asks which address to put in links
            headers = {"Content-Type": _TYPES[".txt"], "Cache-Control": "no-store"}
            return HTTPStatus.OK, headers, self.server.phones_url.encode()
        name = path.removeprefix(prefix) or "index.html"
        body = self.server.files.get(name) if path.startswith(prefix) else None
        if body is None:
            return HTTPStatus.NOT_FOUND, {"Content-Type": _TYPES[".txt"]}, b"Not found"
        suffix = PurePosixPath(name).suffix
        headers = {
            "Content-Type": _TYPES.get(suffix, "application/octet-stream"),
            "Cache-Control": "max-age=600",
            "ETag": _etag(body),
            "Vary": "Accept-Encoding",
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            return HTTPStatus.NOT_MODIFIED, headers, b""
        if suffix in _ALREADY_COMPRESSED or "gzip" not in self.headers.get("Accept-Encoding", ""):
            return HTTPStatus.OK, headers, body
        return HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, _gzipped(body)


def _copy(source: socket.socket, target: socket.socket) -> None:
    """Passes bytes on until either end closes, then closes the other."""
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65_536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@lru_cache(maxsize=64)
def _etag(body: bytes) -> str:
    return f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'


@lru_cache(maxsize=64)
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6, mtime=0)
