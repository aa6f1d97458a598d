from itertools import count

import pytest

from support.campaigns import HOSTILE, ids, mixed, party
from support.house import edit_row
from support.sharing import burden, scarred
from support.web import Tab
from witsend.engine.games import GAMES


def link_from(tab, who):
    return tab.get(f"~/handoff/{who}").submit("/link").file["text"]


def opened(tab, link):
    return tab.get(link.partition("#")[2])


@pytest.mark.parametrize("index", range(len(GAMES)))
def test_a_phone_with_no_campaign_gets_one(index):
    campaign = scarred(mixed(HOSTILE), "Wraith", secret=True)
    who, gm = ids(campaign)[index], Tab.holding(campaign)
    player = opened(Tab(), link_from(gm, who))
    assert 'class="qr"' in gm.html
    assert (player.url, player.storage) == ("/handoff/preview", {})
    assert f"Receive {HOSTILE[index]}?" in player.text
    assert not {"img", "script"} & {tag for tag, _ in player.page.tags + gm.page.tags}
    player = player.submit("/preview").reload()
    assert player.campaign.sheet(who) == campaign.sheet(who)
    assert "Wraith" not in player.get(f"~/character/{who}").text


def test_an_update_is_offered_first_warns_of_changes_and_is_one_undo():
    gm = Tab.holding(party())
    who, base = ids(gm.campaign)[0], gm.base
    player = opened(Tab(), link_from(gm, who)).submit("/preview")
    player.campaign.act(who, "edit", sanity=50)
    link = link_from(player, who)
    assert "has changed" not in opened(gm, link).text
    gm.get(base).campaign.act(who, "edit", sanity=60)
    gm.get("/handoff").submit("/handoff", {"text": f"Here you go\n{link} thanks"})
    assert "Your copy has changed" in gm.text
    assert "60 → 50" in gm.text
    assert gm.submit("/preview").reload().campaign.sheet(who)["sanity"] == 50
    assert gm.post("~/entry/undo").campaign.sheet(who)["sanity"] == 60


def test_a_copy_that_changes_under_the_preview_is_not_replaced_unseen():
    gm = Tab.holding(party())
    who, campaign = ids(gm.campaign)[0], gm.campaign
    opened(gm, link_from(gm, who))
    campaign.act(who, "edit", sanity=60)
    gm.app.storage.save(gm.app.open(gm.app.storage.summaries()[0].id))
    assert "Look again" in gm.submit("/preview").refusal
    assert "Your copy has changed" in gm.text


def test_the_preview_follows_the_chosen_campaigns_house_rules():
    gm, ours = Tab.holding(party()), party(name="Ours")
    edit_row(ours, "traveller", "numbers", "multiplier", value=5)
    player = opened(Tab.holding(ours), link_from(gm, ids(gm.campaign)[0]))
    assert "house rules here are not the sender’s" in player.text
    assert "house rules here" not in player.get(player.url, {"to": "new"}).text


@pytest.mark.parametrize(
    ("conditions", "advice"), [(2, "Send the link or the file."), (5, "Send the file.")]
)
def test_a_long_sheet_falls_back(conditions, advice):
    campaign = party()
    who = ids(campaign)[0]
    burden(campaign, who, conditions)
    gm = Tab.holding(campaign).get(f"~/handoff/{who}")
    assert advice in gm.text
    assert 'class="qr"' not in gm.html
    text = gm.submit("/file").file["text"]
    for brought in ({"upload": text.encode()}, {"changes": {"text": text}}):
        player = Tab().get("/handoff").submit("/handoff", **brought).submit("/preview")
        assert player.campaign.sheet(who) == campaign.sheet(who)


def test_a_bad_link_leaves_the_address_and_says_why():
    gm = Tab.holding(party())
    cut = link_from(gm, ids(gm.campaign)[0])[:-20]
    player = opened(Tab(), cut)
    assert player.url == "/handoff"
    assert "cut short" in player.text
    assert "cut short" in player.submit("/handoff", {"text": cut}).refusal
    assert cut in player.text
    assert "newer" in player.submit("/handoff", {"text": cut.replace("/3-", "/7-")}).refusal


def test_a_preview_that_is_cancelled_or_reloaded_is_forgotten():
    gm = Tab.holding(party())
    player = opened(Tab(), link_from(gm, ids(gm.campaign)[0]))
    assert player.reload().url == "/handoff"
    assert player.submit("/cancel").get("/handoff/preview").url == "/handoff"
    assert player.storage == {}


def test_an_older_link_says_so_and_its_button_says_what_it_does(monkeypatch):
    monkeypatch.setattr("time.time_ns", count(10**18, 10**9).__next__)
    gm = Tab.holding(party())
    who = ids(gm.campaign)[0]
    player, links = opened(Tab(), link_from(gm, who)).submit("/preview"), []
    for sanity in (60, 50):
        player.campaign.act(who, "edit", sanity=sanity)
        links.append(link_from(player, who))
    assert "older sheet" not in opened(gm, links[1]).text
    text = opened(gm.submit("/preview").reload(), links[0]).text
    assert "This is an older sheet" in text
    assert "Take the older sheet anyway" in text


def test_a_link_opened_under_the_player_screen_waits_for_the_gm():
    gm = Tab.holding(party())
    link = link_from(gm, ids(gm.campaign)[0])
    opened(gm.get("~/player").submit("/player"), link)
    assert (gm.url, gm.message.startswith("That link will open")) == ("/player", True)
    assert gm.submit("/leave", {"gm": True}).url == "/handoff/preview"
    assert gm.get("/").url == "/"


def test_a_file_in_a_code_fence_and_a_link_in_a_file_both_open():
    gm = Tab.holding(party())
    link = link_from(gm, ids(gm.campaign)[0])
    fenced = f"Here:\n```json\n{gm.submit('/file').file['text']}\n```"
    for brought in ({"upload": link.encode("utf-16")}, {"changes": {"text": fenced}}):
        assert Tab().get("/handoff").submit("/handoff", **brought).url == "/handoff/preview"
