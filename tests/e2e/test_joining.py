"""Evenings that start from one code, and what else a player can do with that code."""

import re
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from support.browser import NARROW
from support.live import live_table
from support.looking import assert_accessible, scan
from support.relays import topic
from witsend import Campaign, starters
from witsend.site.paths import read_tree

TV = {"width": 1920, "height": 1080}
NAMES = ("Eddie", "Rhee", "Vole", "Lorna", "Ash")
WATCH_WAKE_LOCK = """
    window.awake = 0
    if (navigator.wakeLock) navigator.wakeLock.request = async () => {
        awake += 1
        return Object.assign(new EventTarget(), { release: () => (awake -= 1) })
    }
"""


def make(phone, name, label, value):
    """The player fills in a new character, and asks to join."""
    phone.shows("Ask to join")
    if not phone.page.locator("#new-character").is_visible():
        phone.page.get_by_text("Make a new character").click()
    phone.gm.field("Character’s name").fill(name)
    phone.gm.field(label).fill(str(value))
    return phone.press("Ask to join")


def let_in(gm, name):
    gm.page.get_by_role("button", name=f"Let in {name}").wait_for()
    gm.tap(f"Let in {name}")


@pytest.mark.parametrize(
    ("own", "players"),
    [(False, 5), pytest.param(True, 3, marks=pytest.mark.slow)],
    ids=["built in", "own game"],
)
def test_an_evening_from_one_code(browser, site, own, players):
    campaign = Campaign("Tuesday", seed=1)
    if own:
        game = campaign.add_game(starters()[0].text)
        label, value, top = "Power", 70, 99
    else:
        game, label, value, top = "traveller", "END", 10, 70  # Sanity is 7 times END
    campaign.add(game, name="Eddie", **{label.lower(): value})
    campaign.save_horror("Ghoul", {game: {"loss": "1/4"}})
    with live_table(browser, read_tree(site)) as table:
        table.host.page.add_init_script(WATCH_WAKE_LOCK)
        gm = table.gm.open().load(campaign).go("")
        gm.taps = 0
        code = scan(gm.tap("More").tap("Players").tap("Open the table").page)
        phones = [table.device(NARROW).join(code) for _ in range(players)]
        eddie, rhee, *others = phones
        eddie.press("Eddie").shows("Waiting for the GM")
        make(rhee, "Rhee", label, "lots").shows(label, "#refusal")
        assert_accessible(eddie.page, rhee.page)
        for phone, name in zip(phones[1:], NAMES[1:], strict=False):
            make(phone, name, label, value).shows("Waiting for the GM")
        expect(gm.page.locator("#askers li")).to_have_count(players)
        assert_accessible(gm.page)
        for phone, name in zip(phones, NAMES, strict=False):
            let_in(gm, name)
            phone.says("Live").shows(name, "#you").shows(f"70 of {top}", "#you")
        assert gm.taps == 3 + players

        tv = table.device(TV)
        tv.page.add_init_script(WATCH_WAKE_LOCK)
        tv.join(table.link("table")).says("Live").shows("Vole")
        assert scan(tv.page) == code
        assert [one.page.evaluate("awake") for one in (table.host, tv)] == [1, 1]
        gm.go("/players").tap("Everyone is in")
        expect(tv.page.get_by_role("img", name="QR code")).to_have_count(0)
        expect(gm.page.locator(".phone-mark.on")).to_have_count(players)

        gm.tap("Whisper to Rhee").page.keyboard.type("It knows your name.")
        gm.tap("Whisper").check("Ghoul")
        rhee.shows("It knows your name.")
        others[0].page.goto("about:blank")
        expect(gm.row("Vole")).to_contain_text("phone not connected")
        assert_accessible(gm.page)
        eddie.enter(71), rhee.enter(70)
        for phone in others[1:]:
            phone.enter(1)
        expect(gm.main).to_contain_text(f"{players - 1} of {players} done")
        gm.roll("check", 1, "Vole")
        eddie.shows(f"66 of {top}", "#you"), rhee.shows(f"69 of {top}", "#you")
        tv.shows("Ghoul").shows(f"66 of {top}")
        assert "knows your name" not in eddie.page.content() + tv.page.content()

        gm.go("/players").tap("Close the table").until("awake === 0")
        eddie.says("Table closed").join(code).gm.page.get_by_text("Go back to Eddie").click()
        eddie.shows(f"66 of {top}", "#you")


def test_a_player_with_the_code_can_read_no_other_seat_and_pose_as_no_one(browser, site):
    campaign = Campaign("Tuesday", seed=1)
    eddie, _ = (campaign.add("traveller", name=name, end=10) for name in NAMES[:2])
    with live_table(browser, read_tree(site)) as table:
        gm = table.open(campaign).gm
        link = scan(gm.page)
        door = sha256(f"witsend door {link.partition('code=')[2]}".encode()).hexdigest()
        with table.client(door) as cheat:
            honest = table.device().join(link).press("Rhee")
            expect(gm.page.locator("#askers")).to_contain_text("Rhee")
            withdrawn = cheat.heard(topic(door, "knock"))[-1][1]
            honest.press("Change my mind").press("Eddie")
            expect(gm.page.locator("#askers")).to_contain_text("Eddie")

            # As the asker: an old knock again, and the asker's public key on a knock of its own.
            cheat.send_bytes(topic(door, "knock"), withdrawn)
            knock = cheat.opened(door, "knock")[0]
            cheat.send(door, "knock", knock | {"sealed": knock["sealed"][::-1]})
            # As the door, on the asker's own topic, which a public relay would show to anyone.
            private = re.search(rb"witsend/(\w{24})/door", b"".join(honest.frames))[1].decode()
            fake = {"turn": 3, "verdict": {"seat": f"topic={'a' * 24}&key={'b' * 64}"}}
            for key in (door, knock["from"], link.partition("code=")[2]):
                cheat.send_as(private, key, "door", fake)
            # And as Eddie's player. The GM is warned, and can tell them apart.
            rival = table.device().join(link).press("Eddie")
            expect(gm.page.locator("#askers li")).to_contain_text(["More than one phone"] * 2)
            expect(gm.page.locator("#askers")).not_to_contain_text("Rhee")
            let_in(gm, f"Eddie, number {honest.page.inner_text('#number')}")
            honest.says("Live").shows("Eddie", "#you")
            rival.shows("Someone else has that character")
            rival.press("Rhee")
            let_in(gm, "Rhee")
            rival.says("Live")
            gm.go("").tap("Whisper to Eddie").fill("What only", "Trust no one.").tap("Whisper")
            honest.shows("Trust no one.")

            # All that the code, a seat of their own and the raw traffic give a player.
            live, own = table.stored().prefs.live, table.key(campaign.state.party[1].id)
            kinds = ("knock", "door", "view", "beat", "reply", "host", "search", "unknown")
            read = [cheat.opened(key, kind) for key in (door, own, live.host_key) for kind in kinds]
            raw = b"".join(frame for device in table.devices for frame in device.frames)
            stored = rival.page.evaluate("JSON.stringify(localStorage)")
            known = f"{read} {stored} {raw.hex()} {raw.decode('latin-1')}"
            assert "Tuesday" in str(read)
            secrets = (table.key(eddie), table.key(None), live.door, "Trust no one")
            assert [one for one in secrets if one in known] == []
