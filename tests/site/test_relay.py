"""The relay that `serve` starts, and how a built site names its relay."""

import gzip
import json
import re
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from support.relays import answers_mqtt, client, topic
from witsend.site import cli
from witsend.site.paths import PROJECT, read_tree
from witsend.site.relay import PUBLIC_RELAY, relay_placeholders, running_relay
from witsend.site.server import serving
from witsend.site.tools import BuildError, node, run


@pytest.fixture(scope="module")
def files(site):
    return read_tree(site)


def test_the_relay_answers_on_the_sites_own_port_and_stops_with_it():
    with serving({}, prefix="/game/") as server, running_relay() as relay:
        server.relay_port, server.phones_url = relay.port, "http://192.168.1.5:8000/"
        assert answers_mqtt(server.url)
        with build_opener(ProxyHandler({})).open(f"{server.url}relay") as response:
            assert response.read() == b"http://192.168.1.5:8000/"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", relay.port))


def test_the_relay_takes_only_the_apps_own_topics():
    ours = f"witsend/{'a' * 24}/view"
    script = f"""
        import mqtt from "mqtt";
        const client = await mqtt.connectAsync(process.argv[1], {{ reconnectPeriod: 0 }});
        for (const topic of {json.dumps([ours, "#", "witsend/#", "witsend/+/view", "chat"])})
          console.log(await client.subscribeAsync(topic).then(() => "granted", () => "refused"));
        client.on("close", () => console.log("hung up")).publish("chat", "hello");
    """
    with running_relay() as relay:
        address = f"ws://127.0.0.1:{relay.port}"
        said = run(node(), "--input-type=module", "-e", script, address, cwd=PROJECT)
    assert said.splitlines() == ["granted", *["refused"] * 4, "hung up"]


@pytest.mark.parametrize(("size", "sent", "kept"), [(1, 502, 500), (1_000_000, 18, 16)])
def test_the_relay_forgets_its_oldest_messages_beyond_500_or_16_mb(size, sent, kept):
    keys = [f"{number:064x}" for number in range(sent)]
    with running_relay() as relay:
        with client(relay.port, []) as sender:
            for key in keys:
                sender.send_bytes(topic(key, "view"), bytes(size), retain=True)
        with client(relay.port, [*keys[: sent - kept + 1], keys[-1]]) as newcomer:
            held = {on for on, _ in newcomer.heard()}
    assert held == {topic(keys[-kept], "view"), topic(keys[-1], "view")}


def test_the_site_that_tests_use_knows_no_relay_but_its_own(files):
    for page in ("index.html", "join.html", "play.html"):
        assert b'<meta name="relay" content="relay">' in files[page]
    assert [name for name, content in files.items() if b"mosquitto.org" in content] == []


@pytest.mark.parametrize(
    ("arguments", "setting", "relay"),
    [
        ([], "", PUBLIC_RELAY),
        ([], "wss://set.example", "wss://set.example"),
        (["--relay", "wss://given.example"], "wss://set.example", "wss://given.example"),
    ],
)
def test_the_builder_chooses_the_relay(monkeypatch, tmp_path, arguments, setting, relay):
    monkeypatch.setenv("WITSEND_RELAY", setting)
    monkeypatch.setattr(cli, "site_files", lambda chosen: {"chosen": chosen.encode()})
    assert cli.main(["build", str(tmp_path), *arguments]) == 0
    assert (tmp_path / "chosen").read_text() == relay


def test_a_published_site_allows_only_encrypted_sockets():
    assert relay_placeholders(PUBLIC_RELAY)["%SOCKETS%"] == "wss:"


@pytest.mark.parametrize("relay", ["https://relay.example", "relay.example", 'wss://a"><script>'])
def test_a_build_refuses_what_is_no_relay(relay):
    with pytest.raises(BuildError, match="not a relay's address"):
        relay_placeholders(relay)


def test_the_players_page_is_small_and_may_run_no_webassembly(files):
    page = files["play.html"].decode()
    linked = re.findall(r'(?:href|src)="(.*?)"', page)
    fetched = [name for name in files if name.endswith(("/phone.js", "/ticks.js", ".woff2"))]
    size = sum(len(gzip.compress(files[name], 6)) for name in ["play.html", *linked, *fetched])
    assert len(fetched) == 3
    assert size <= 200_000
    assert "unsafe" not in page


def test_only_joining_and_moving_a_campaign_fetch_x25519(files):
    prime = f"{2**255 - 19:x}".encode()
    scripts = [
        name for name in files if name.startswith(("app-", "live-")) and name.endswith(".js")
    ]
    having = {name.rpartition("/")[2] for name in scripts if prime in files[name]}
    assert having == {"door.js", "join.js", "transfer.js"}
