"""Continue on another device, without the page that carries the campaign."""

import json

import pytest

from support import web
from support.campaigns import dread, party
from support.web import NOW, Tab


def transfer(tab):
    (found,) = (one["data-transfer"] for _, one in tab.page.tags if "data-transfer" in one)
    return json.loads(found)


def link(tab):
    return tab.submit("/link").file["text"]


def typed(tab, code):
    return tab.get("/transfer").submit("/transfer", {"code": code})


@pytest.fixture
def sender():
    return Tab.holding(dread(party())).get("~/transfer")


def test_a_code_gives_the_campaign_once_and_is_never_stored(sender):
    offer, phone = transfer(sender), Tab()
    assert transfer(sender.get(sender.url)) == offer
    assert sender.post("~/transfer/send", {"code": "another"}).file is None
    text = sender.post("~/transfer/send", {"code": offer["code"]}).file["text"]
    assert sender.post("~/transfer/send", {"code": offer["code"]}).file is None
    assert transfer(sender)["used"]
    assert offer["code"] not in json.dumps(sender.storage)
    assert "data-unkept" in sender.html
    assert transfer(sender.submit("/again"))["code"] != offer["code"]

    assert phone.post("/transfer/arrived", upload=text.encode()).storage == {}
    arrived = phone.submit("/preview").campaign
    assert (arrived.compare(sender.campaign), arrived.prefs.backed_up) == ("same", None)


def test_a_code_lasts_ten_minutes(sender, monkeypatch):
    offer = transfer(sender)
    assert offer["ends"] == NOW + 600
    monkeypatch.setattr(web, "NOW", NOW + 600)
    assert transfer(sender.get(sender.url))["code"] != offer["code"]


@pytest.mark.parametrize(
    "code", ["K7Q1-2XP0-94TH", " k7ql 2xpo 94th ", "K7QI2XPO94TH", "k7q1–2xp0–94th."]
)
def test_a_code_is_read_as_people_type_it(code):
    assert transfer(typed(Tab(), code))["code"] == "K7Q1-2XP0-94TH"


@pytest.mark.parametrize("code", ["", "K7Q1-2XP0", "K7Q1-2XP0-94THH", "K7Q1-2XP0-94TU"])
def test_what_is_no_code_is_refused(code):
    assert "three groups of four" in typed(Tab(), code).refusal


def test_a_relay_of_the_gms_own_goes_in_the_link_and_a_typed_code_needs_it_known(sender):
    relay = {"url": "wss://relay.example:8884/mqtt", "user": "gm", "password": "a&b #c"}
    assert transfer(sender)["relay"] is None
    sender.campaign.set_relay(relay["url"], user="gm", password=relay["password"])
    code = transfer(sender.submit("/again"))["code"]
    assert "Use the link" in typed(Tab(), code).refusal
    known = typed(Tab.holding(party()), code)
    assert "Use the link" in known.refusal
    ways = (typed(Tab(), link(sender)), typed(sender.reload(), code))
    assert [transfer(tab)["relay"] for tab in ways] == [relay, relay]


def test_a_damaged_link_asks_for_the_code():
    for address in ("/transfer/K7Q1-2X", "/transfer/K7Q1-2XP0-94TH-R?url=http://x"):
        assert Tab().get(address).message == "That link is damaged. Type the code instead."
