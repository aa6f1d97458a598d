"""The `witsend` command."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from witsend.site.bundle import site_files
from witsend.site.output import check_folder, write_site
from witsend.site.relay import OWN_RELAY, PUBLIC_RELAY, running_relay
from witsend.site.server import SiteServer
from witsend.site.tools import BuildError

_EVERYWHERE = "0.0.0.0"


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "build":
            _build(options.folder, options.relay)
        else:
            _serve(options.host, options.port)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="witsend", description="Build or serve Wits' End.")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="write the site to a folder, for any static host")
    build.add_argument("folder", type=Path, nargs="?", default="dist", help="default: dist")
    build.add_argument(
        "--relay",
        default=os.environ.get("WITSEND_RELAY") or PUBLIC_RELAY,
        help=f"the live table's MQTT broker; default: WITSEND_RELAY, or else {PUBLIC_RELAY}",
    )
    serve = commands.add_parser("serve", help="build the site and serve it, with its own relay")
    serve.add_argument(
        "--host",
        nargs="?",
        default="127.0.0.1",
        const=_EVERYWHERE,
        help="the address to listen on; by itself, lets in any device on your network",
    )
    serve.add_argument("--port", type=int, default=8000, help="default: 8000")
    return parser


def _build(folder: Path, relay: str) -> None:
    check_folder(folder)  # before the slow part
    write_site(folder, site_files(relay))
    print(f"Built the site in {folder}.")


def _serve(host: str, port: int) -> None:
    try:
        server = SiteServer({}, host, port)
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"Cannot listen on {host}, port {port} ({error}): try another --port or --host."
        ) from error
    with server, suppress(KeyboardInterrupt), running_relay() as relay:
        server.files, server.relay_port = site_files(OWN_RELAY), relay.port
        if host == _EVERYWHERE and relay.address:
            server.phones_url = f"http://{relay.address}:{server.server_port}/"
            print(f"On a phone, open {server.phones_url}")
        print(f"Wits' End is at {server.url} (Ctrl+C stops it).", flush=True)
        server.serve_forever()
