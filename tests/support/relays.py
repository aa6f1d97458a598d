"""Real brokers on loopback, lines to them that can be cut, and a client of the tests' own."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import product, starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

from witsend.players.seats import topic_of
from witsend.site.relay import running_relay
from witsend.site.tools import node, run

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
KINDS = (
    "view",
    "beat",
    "reply",
    "hello",
    "answer",
    "host",
    "search",
    "unknown",
    "record",
    "knock",
    "door",
)
_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Protocol": "mqtt",
}


def answers_mqtt(site_url):
    """Whether a site's own relay takes up a WebSocket for MQTT."""
    site = urlsplit(site_url)
    with closing(HTTPConnection(site.hostname, site.port, timeout=30)) as connection:
        connection.request("GET", f"{site.path}relay", headers=_UPGRADE)
        response = connection.getresponse()
        return (response.status, response.headers["Sec-WebSocket-Protocol"]) == (101, "mqtt")


@contextmanager
def own_relay():
    """The port of the relay that `serve` starts."""
    with running_relay() as relay:
        yield relay.port


@contextmanager
def mosquitto(login=None, *, tls_port=None):
    """The port of a Mosquitto. With `login`, it wants that user and password.

    It takes wss:// on any `tls_port`, with a new certificate.
    """
    with TemporaryDirectory() as folder:
        port = spare_port()
        settings = [
            f"user {getpass.getuser()}",
            "set_tcp_nodelay true",
            f"allow_anonymous {'false' if login else 'true'}",
            f"listener 0 {folder}/socket",  # some versions will not start with WebSockets alone
            f"listener {port} 127.0.0.1",
            "protocol websockets",
            "socket_domain ipv4",
        ]
        if tls_port:
            key, certificate = f"{folder}/key", f"{folder}/certificate"
            request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay"
            run("openssl", *request.split(), "-keyout", key, "-out", certificate)
            settings += [f"listener {tls_port} 127.0.0.1", *settings[-2:]]
            settings += [f"keyfile {key}", f"certfile {certificate}"]
        if login:
            run("mosquitto_passwd", "-b", "-c", f"{folder}/logins", *login)
            settings.append(f"password_file {folder}/logins")
        Path(folder, "conf").write_text("\n".join(settings) + "\n")
        command = [MOSQUITTO, "-c", f"{folder}/conf"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                _wait_for(port, process)
                yield port
            finally:
                process.kill()


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def _wait_for(port, process):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError("Mosquitto did not start.")


class Broker(ExitStack):
    """One broker at a time. Each start is a new process, which knows nothing."""

    kind = port = None

    def start(self, kind):
        self.close()
        self.kind, self.port = kind, self.enter_context(kind())


class Line:
    """One device's way to a broker."""

    def __init__(self, broker):
        self.broker, self.up, self._sockets = broker, True, []
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.up = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def close(self):
        self.cut()
        _hang_up(self._server)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._join(self._server.accept()[0])

    def _join(self, device):
        try:
            if not self.up:
                raise ConnectionRefusedError
            broker = socket.create_connection(("127.0.0.1", self.broker.port))
        except OSError:
            return _hang_up(device)
        self._sockets += [device, broker]
        for ends in ((device, broker), (broker, device)):
            Thread(target=_pass_on, args=ends, daemon=True).start()
        return None


def _pass_on(source, target):
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65_536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(one):
    with suppress(OSError):
        one.shutdown(socket.SHUT_RDWR)
    one.close()


class Client:
    """Connected straight to a broker. It hears some keys' topics, and sends anything."""

    def __init__(self, process):
        self._process = process

    def send(self, key, kind, message, *, to=None, times=1, retain=False):
        """A message sealed with a key, on that key's topic or else on the topic `to`."""
        sealed = {"channel": {"key": key, "topic": topic_of(key)}, "kind": kind, "message": message}
        self._ask(sealed=sealed, topic=to or topic(key, kind), times=times, retain=retain)

    def send_as(self, channel, key, kind, message):
        """A message for the channel with this topic, sealed with a key that is not its own."""
        sealed = {"channel": {"key": key, "topic": channel}, "kind": kind, "message": message}
        self._ask(sealed=sealed, topic=f"witsend/{channel}/{kind}", times=1, retain=False)

    def send_bytes(self, to, payload, *, times=1, retain=False):
        self._ask(hex=payload.hex(), topic=to, times=times, retain=retain)

    def heard(self, on=""):
        """Each (topic, payload) so far, or with `on`, those on that topic."""
        heard = ((where, bytes.fromhex(payload)) for where, payload in self._ask())
        return [one for one in heard if on in ("", one[0])]

    def opened(self, key, kind):
        """The messages so far that open with a key."""
        return self._ask(open={"channel": {"key": key, "topic": topic_of(key)}, "kind": kind})

    def _ask(self, **request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def topic(key, kind):
    return f"witsend/{topic_of(key)}/{kind}"


@contextmanager
def client(port, keys):
    script, topics = Path(__file__).with_name("relay_client.mjs"), product(keys, KINDS)
    command = [node(), script, f"ws://127.0.0.1:{port}", *starmap(topic, topics)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        assert process.stdout.readline() == "ready\n"
        yield Client(process)
