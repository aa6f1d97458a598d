"""The relay that `serve` starts for the live table, and the choice of relay for a built site."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from witsend.site.npm import node_modules
from witsend.site.paths import SITE
from witsend.site.tools import BuildError, node

OWN_RELAY = "relay"  # relative to the site, whose server passes it on
PUBLIC_RELAY = "wss://test.mosquitto.org:8081/mqtt"


class RunningRelay(NamedTuple):
    """A relay on this computer."""

    port: int  # on loopback
    address: str  # of this computer on its network, if it has one


@contextmanager
def running_relay() -> Iterator[RunningRelay]:
    """Runs a relay on a free loopback port for the length of a `with`. It stores nothing."""
    with subprocess.Popen(
        [node(), SITE / "node" / "relay.mjs"],
        cwd=node_modules().parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout is not None
        if not (line := process.stdout.readline()):
            raise BuildError("The live table's relay did not start.")
        yield RunningRelay(**json.loads(line))


def relay_placeholders(relay: str) -> dict[str, str]:
    """What the pages' placeholders become for a site with this relay."""
    if relay != OWN_RELAY and not re.fullmatch(r"wss?://[\w.:\[\]-]+(/[\w./~%-]*)?", relay):
        raise BuildError(f"{relay} is not a relay's address. One looks like {PUBLIC_RELAY}.")
    # A GM may name any relay of their own. Only a site on a home network needs unencrypted ones.
    sockets = "wss:" if relay.startswith("wss:") else "ws: wss:"
    return {"%RELAY%": relay, "%SOCKETS%": sockets}
