"""What can go wrong at a live table, in real browsers, against each of two real brokers.

One GM and two phones serve every case. Each check costs 1 point if passed, and 2 if failed.
"""

import json
import shutil
import time

import pytest
from playwright.sync_api import expect

from support.browser import GM
from support.campaigns import HOSTILE
from support.live import Device, live_table
from support.relays import MOSQUITTO, mosquitto, own_relay, topic
from witsend import Campaign
from witsend.site import assets
from witsend.site.live_assets import live_scripts
from witsend.site.paths import PROJECT, read_tree
from witsend.web.live.hosting import hosts_key

pytestmark = pytest.mark.slow

FULL = 7 * 12  # Sanity, from END
PASS, FAIL = 1, 100
JAVASCRIPT = "text/javascript"
needs_mosquitto = pytest.mark.skipif(
    not MOSQUITTO, reason="Mosquitto is not installed: on Debian, `apt-get install mosquitto`."
)


@pytest.fixture(scope="module")
def shared(browser, site):
    campaign = Campaign("Tuesday", seed=1)
    eddie, rhee = (campaign.add("traveller", name=name, end=12) for name in ("Eddie", "Rhee"))
    campaign.save_horror("Ghoul", {"traveller": {"loss": "1/2"}})
    campaign.annotate(eddie, "Is secretly a clone")
    with live_table(browser, read_tree(site)) as table:
        table.open(campaign)
        table.ids = eddie, rhee
        table.eddie, table.rhee = table.seat(eddie), table.seat(rhee)
        yield table


@pytest.fixture(
    scope="module",
    params=[own_relay, pytest.param(mosquitto, marks=needs_mosquitto)],
)
def brokered(shared, request):
    if shared.broker.kind is not request.param:
        shared.broker.start(request.param)
        for device in (shared.host, shared.eddie, shared.rhee):
            device.reconnect()
    return shared


@pytest.fixture
def table(brokered):
    """With both phones live. Whatever the case adds to the journal is undone afterwards."""
    for phone in (brokered.eddie, brokered.rhee):
        phone.says("Live")
    brokered.entries = len(brokered.stored().journal)
    yield brokered
    if brokered.stored().prefs.pending:
        brokered.gm.go("/ask").tap("Cancel")
    for _ in range(len(brokered.stored().journal) - brokered.entries):
        brokered.gm.go("").tap("Undo")


@pytest.fixture
def other(table):
    with table.client() as other:
        yield other


def check(gm, name=""):
    gm.go("/check").tap("Ghoul")
    return (gm.fill("Name of the horror", name) if name else gm).tap("Roll")


def losses(table):
    """What each has lost, once the check is over. It must be the case's only entry."""
    table.gm.page.wait_for_selector("#main-entry")
    campaign = table.stored()
    assert len(campaign.journal) == table.entries + 1
    sheets = map(campaign.sheet, table.ids)
    return [FULL - sheet["sanity"] for sheet in sheets]


def score(phone, lost):
    phone.shows(f"{FULL - lost} of {FULL}", "#you")


def answers(question, given):
    return {"answers": [{"id": question, "given": str(given), "attempt": "a"}]}


def replies(table, other, key, count):
    """Waits for this many replies to the tests' own client, and gives their refusals."""

    def refusals():
        sent = [one for message in other.opened(key, "reply") for one in message.get("to", ())]
        return [one["refusal"] for one in sent if one["attempt"] == "a"]

    table.until(lambda: len(refusals()) >= count)
    return refusals()


def whisper(table, name, text):
    table.gm.go("").tap(f"Whisper to {name}").fill("What only they will read", text).tap("Whisper")


def test_the_broker_restarts_and_forgets_everything(table):
    check(table.gm)
    table.eddie.question()
    table.broker.close()
    table.eddie.says("Out of touch").enter(FAIL).shows("will be sent when the GM is back")
    table.broker.start(table.broker.kind)
    table.rhee.says("Live").enter(PASS)
    assert losses(table) == [2, 1]
    score(table.eddie, 2)
    with table.client() as newcomer:
        assert newcomer.opened(table.key(None), "view")


def test_a_phone_sleeps_through_a_check(table):
    table.eddie.sleep()
    table.gm.go("/players")
    expect(table.gm.page.locator(f"#seat-{table.ids[0]}")).to_contain_text("Not connected")
    check(table.gm).roll("check", FAIL, "Eddie")
    table.rhee.enter(PASS)
    assert losses(table) == [2, 1]
    table.eddie.wake()
    score(table.eddie.says("Live").shows("Ghoul", "#latest"), 2)
    expect(table.eddie.asked).to_have_count(0)


def test_the_gm_sleeps_while_players_answer_and_pocket_their_phones(table, other):
    keys = [table.key(who) for who in table.ids]
    check(table.gm)
    table.eddie.question(), table.rhee.question()
    table.host.sleep()
    for phone, key, roll in zip((table.eddie, table.rhee), keys, (FAIL, PASS), strict=True):
        phone.says("GM away").shows("less than a minute ago").enter(roll)
        table.until(lambda key=key: other.opened(key, "answer"))
        phone.sleep()
    table.host.wake()
    assert losses(table) == [2, 1]
    table.eddie.wake(), table.rhee.wake()
    score(table.eddie.says("Live").settled(), 2)
    table.rhee.says("Live").settled()


def test_a_player_cancels_a_tap_that_waits_for_the_gm(table, other):
    on = topic(table.key(table.ids[0]), "answer")
    check(table.gm)
    table.eddie.question()
    table.host.sleep()
    table.eddie.says("GM away").enter(FAIL)
    table.until(lambda: any(payload for _, payload in other.heard(on)))
    table.eddie.press("Cancel")
    table.until(lambda: not other.heard(on)[-1][1])
    table.host.wake()
    table.eddie.says("Live").enter(PASS), table.rhee.says("Live").enter(PASS)
    assert losses(table) == [1, 1]


def test_either_side_reloads_in_the_middle_of_a_check(table):
    check(table.gm)
    table.rhee.enter(PASS).settled()
    table.eddie.question()
    table.eddie.line.cut()
    table.eddie.enter(FAIL).page.reload()
    table.eddie.says("Out of touch").shows("will be sent when the GM is back")
    address = table.gm.address
    table.gm.page.goto("about:blank")
    table.rhee.says("GM away")
    table.gm.open(address)
    table.eddie.reconnect()
    assert losses(table) == [2, 1]
    score(table.rhee.says("Live"), 1)


def test_an_answer_comes_twice_late_and_after_an_undo_or_a_cancel(table, other):
    key = table.key(table.ids[0])
    check(table.gm)
    cancelled = table.eddie.question()
    table.gm.tap("Cancel")
    expect(table.eddie.asked).to_have_count(0)
    check(table.gm)
    asked = table.eddie.question()
    for count, (question, roll) in enumerate([(cancelled, PASS), (asked, FAIL), (asked, PASS)], 1):
        other.send(key, "answer", answers(question, roll))
        replies(table, other, key, count)
    table.rhee.enter(PASS)
    assert losses(table) == [2, 1]
    table.gm.tap("Undo")
    other.send(key, "answer", answers(asked, FAIL))
    assert list(map(bool, replies(table, other, key, 4))) == [True, False, True, True]
    assert len(table.stored().journal) == table.entries
    score(table.eddie, 0)


def test_the_gm_and_a_player_answer_together(table):
    check(table.gm)
    table.eddie.question()
    table.eddie.line.cut()  # so that each answers before hearing of the other
    table.eddie.enter(PASS)
    table.gm.roll("check", FAIL, "Eddie")
    table.eddie.reconnect()
    table.eddie.shows("no longer open")
    table.rhee.enter(PASS)
    assert losses(table) == [2, 1]


def test_an_answer_leaves_alone_what_the_gm_is_typing(table):
    check(table.gm).row("Rhee").locator(".row-head").click()
    box = table.gm.row("Rhee").locator("[type=text]")
    box.press_sequentially("9")
    table.eddie.enter(FAIL)
    expect(table.gm.main).to_contain_text("1 of 2 done")
    expect(box).to_be_focused()
    expect(box).to_have_value("9")
    table.gm.go("").tap("Whisper to Rhee").fill("What only they will read", "Half a tho")
    table.rhee.enter(PASS)
    expect(table.gm.main).not_to_contain_text("half done")
    table.gm.page.keyboard.type("ught")
    table.gm.tap("Whisper")
    table.rhee.shows("Half a thought")


def test_buttons_that_a_players_answer_puts_under_the_gms_finger_wait_a_moment(table):
    check(table.gm).row("Rhee").locator(".row-head").click()
    # From within the page, so that a slow machine cannot let the moment pass.
    table.gm.ready().page.evaluate(
        """() => {
          const isReached = (selector) => {
            const button = document.querySelector(selector);
            const { x, y } = button.getBoundingClientRect();
            return button.contains(document.elementFromPoint(x + 20, y + 20));
          };
          const look = () => {
            if (!document.querySelector(".last-answer")) return;
            removeEventListener("drawn", look);
            const newAndOld = [".last-answer button", ".roll-sheet-dock button"];
            queueMicrotask(() => (window.reached = newAndOld.map(isReached)));
          };
          window.reached = undefined;
          addEventListener("drawn", look);
        }"""
    )
    table.eddie.enter(FAIL)
    assert table.gm.until("window.reached").page.evaluate("reached") == [False, True]
    table.gm.tap("Take back the last answer for Eddie")
    table.eddie.enter(PASS), table.rhee.enter(PASS)
    assert losses(table) == [1, 1]


def test_an_old_view_is_sent_again(table, other):
    on = topic(table.key(table.ids[0]), "view")
    old = other.heard(on)[0][1]
    check(table.gm).roll("check", FAIL, "Eddie").roll("check", PASS, "Rhee")
    score(table.eddie, 2)
    other.send_bytes(on, old, retain=True)
    table.host.line.cut()
    table.eddie.page.reload()
    score(table.eddie.says("GM away"), 2)
    table.host.reconnect()


def test_one_seat_answers_for_another(table, other):
    eddies, rhees, watchers = (table.key(who) for who in (*table.ids, None))
    check(table.gm)
    forged = answers(table.eddie.question(), FAIL)
    other.send(rhees, "answer", forged, to=topic(eddies, "answer"))
    other.send(eddies, "view", forged, to=topic(eddies, "answer"))
    for key in (rhees, watchers):
        other.send(key, "answer", forged)
        assert "no longer open" in replies(table, other, key, 1)[0]
    table.eddie.enter(PASS), table.rhee.enter(PASS)
    assert losses(table) == [1, 1]


def test_a_revoked_link(table, other):
    who = table.ids[0]
    old_link, old_key = table.link(who), table.key(who)
    check(table.gm)
    asked = table.eddie.question()
    table.gm.go(f"/players/seat/{who}").tap("Revoke this seat").tap("Revoke the link")
    table.eddie.says("Seat revoked")
    assert "Eddie" not in table.eddie.page.evaluate("JSON.stringify(localStorage)")
    other.send(old_key, "answer", answers(asked, FAIL))
    table.eddie.join(old_link).says("Seat revoked")
    with table.client() as newcomer:
        assert newcomer.heard(topic(old_key, "view")) == []
    table.eddie.join(table.link(who)).says("Live").enter(PASS)
    table.gm.go("/ask")
    table.rhee.enter(PASS)
    assert losses(table) == [1, 1]


def test_junk_oversized_and_flooding_messages(table, other):
    key = table.key(table.ids[0])
    check(table.gm)
    asked = table.eddie.question()
    for kind in ("answer", "hello", "view", "reply"):
        for junk in (b"{", b"\xff" * 40, bytes(70_000)):
            other.send_bytes(topic(key, kind), junk)
    other.send(key, "answer", answers(asked, FAIL) | {"padding": "x" * 64_000})
    for nonsense in ("text", [None, [[]], {"id": {}, "given": 7, "attempt": "b"}]):
        other.send(key, "answer", {"answers": nonsense})
    other.send_bytes(topic(key, "answer"), b"junk" * 20, times=80)
    # Each hello from a phone with no view brings one, so these show how many were let through.
    before, began = len(other.opened(key, "view")), time.monotonic()
    other.send(key, "hello", {"phone": "flood", "number": 0}, times=80)
    table.eddie.enter(PASS), table.rhee.enter(PASS)
    assert losses(table) == [1, 1]
    views, for_the_check = len(other.opened(key, "view")) - before, 2
    assert views <= 10 * (time.monotonic() - began + 1) + for_the_check
    other.send(key, "hello", {"phone": "flood", "gone": True})


def test_markup_in_any_text_stays_text(table):
    markup = HOSTILE[0] + HOSTILE[4]
    table.gm.go(f"/character/{table.ids[0]}/details").fill("Name", markup).tap("Save")
    whisper(table, "Rhee", markup)
    check(table.gm, markup)
    table.eddie.shows(markup, "#you").shows(markup, "#under-way h2").enter(markup)
    table.eddie.shows("Enter what 1d100 shows")
    table.rhee.shows(markup, "#others").shows(markup, ".whisper >> nth=0")
    for page in (table.gm.page, table.eddie.page, table.rhee.page):
        assert page.locator("main img, main script").count() == 0


def test_of_two_gm_tabs_only_one_hosts(table):
    first = table.gm
    with first.page.context.new_page() as page:
        opened = Device(GM(page, first.url), table.host.line)
        second = opened.gm.open(first.go("/players").address)
        expect(first.main).to_contain_text("Another tab is hosting")
        check(second)
        table.eddie.enter(FAIL).settled()
        assert [socket.is_closed() for socket in opened.sockets] == [False]
        first.go("/ask").main.click(position={"x": 2, "y": 2})
        table.until(opened.sockets[0].is_closed)
        table.rhee.says("Live").enter(PASS)
        assert losses(table) == [2, 1]
        second.go("/players").main.click(position={"x": 2, "y": 2})
        page.wait_for_selector("[data-shows-phones=hosting]")
    whisper(table, "Eddie", "The first tab has it again.")
    table.eddie.shows("The first tab has it again.")
    assert second.errors == []


@pytest.fixture(scope="module")
def phone_of_version(tmp_path_factory):
    def build(version):
        project = tmp_path_factory.mktemp("version")
        shutil.copytree(PROJECT / "static/js", project / "static/js")
        sealing = project / "static/js/live/sealing.js"
        source, _, rest = sealing.read_text(encoding="utf-8").partition("const VERSION = ")
        sealing.write_text(f"{source}const VERSION = {version} + {rest}", encoding="utf-8")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(assets, "PROJECT", project)
            return live_scripts()["phone.js"]

    return {"older": build(-1), "newer": build(1)}


@pytest.mark.parametrize(
    ("age", "player_reads", "gm_reads"),
    [("older", "Reload needed", "Must reload"), ("newer", "Update needed", "Update your app")],
)
def test_a_page_and_an_app_of_different_versions(
    table, phone_of_version, age, player_reads, gm_reads
):
    check(table.gm)
    table.eddie.question()
    page, script = table.eddie.page, phone_of_version[age]
    page.route("**/phone.js", lambda route: route.fulfill(body=script, content_type=JAVASCRIPT))
    page.reload()
    table.eddie.says(player_reads).enter(FAIL)
    expect(table.gm.go("/players").main).to_contain_text(gm_reads)
    assert len(table.stored().questions()) == 2
    page.unroute("**/phone.js")
    page.reload()
    table.gm.go("/ask")
    table.rhee.enter(PASS)
    assert losses(table) == [2, 1]


def test_with_no_relay_the_gm_is_told_and_plays_on(table):
    table.host.line.cut()
    check(table.gm).roll("check", FAIL, "Eddie").roll("check", PASS, "Rhee")
    assert losses(table) == [2, 1]
    banner = table.gm.page.locator("#relay")
    expect(banner).to_be_visible()
    expect(banner).to_contain_text("cannot be reached")
    score(table.eddie.says("GM away"), 0)
    table.host.reconnect()
    score(table.eddie.says("Live"), 2)
    expect(banner).to_be_hidden()


def test_the_traffic_holds_no_name_number_or_note_and_closing_clears_it(table, other):
    key = table.key(table.ids[0])
    whisper(table, "Eddie", "The portrait has your face")
    check(table.gm, "Gloamhound")
    table.eddie.enter(FAIL), table.rhee.enter(PASS)
    score(table.eddie, 2)
    read_with_the_key = json.dumps([other.opened(key, kind) for kind in ("view", "answer")])
    words = ["Eddie", "Tuesday", "Gloamhound", "portrait", "Sanity", f'"value": {FULL - 2}']
    words += [table.ids[0], f'"given": "{FAIL}"']
    assert [word for word in words if word not in read_with_the_key] == []
    assert "clone" not in read_with_the_key

    heard = other.heard()
    frames = [frame for one in (table.host, table.eddie, table.rhee) for frame in one.frames]
    recorded = b"".join([*(on.encode() + payload for on, payload in heard), *frames])
    words = [*(word.replace(": ", ":") for word in words), "clone", '"version"', key]
    assert [word for word in words if word.encode() in recorded] == []
    assert bytes.fromhex(key) not in recorded
    nonces = [payload[:24] for _, payload in heard if payload]
    assert len(set(nonces)) == len(nonces) > 10

    table.gm.go("/players").tap("Close the table")
    table.eddie.says("Table closed")
    hosts = hosts_key(table.stored())
    table.until(lambda: not other.opened(hosts, "record")[-1]["open"])
    with table.client() as newcomer:
        assert [on for on, _ in newcomer.heard()] == [topic(hosts, "record")]
    table.gm.tap("Open the table")
    table.eddie.says("Live")
