"""The roll sheet and the result, through their forms."""

import re

import pytest

from support.campaigns import ids, party
from support.web import Page, Tab
from witsend import Campaign
from witsend.campaign.pending import answering


def begun(game, given, dice="check", **fields):
    numbers = {f"{game}.{field}": value for field, value in given.items()}
    return (
        Tab.holding(party(game)).get("~/check").submit("/check", numbers | {"dice": dice} | fields)
    )


def asked(tab, who, name):
    return next(one for one in tab.campaign.questions() if (one.who, one.name) == (who, name))


def give(tab, who, name, given):
    return tab.post("~/ask", {"_question": asked(tab, who, name).id, "given": given})


def open_row(tab):
    rows = (a for _, a in tab.page.tags if a.get("name") == "_row" and "checked" in a)
    return next(rows, {}).get("value")


def row(tab, who, kind="row"):
    html = re.search(rf'id="{kind}-{who}".*?(?=id="{kind}-|$)', tab.html, re.DOTALL)[0]
    return " ".join("".join(Page(f"<i {html}").words).split())


def take_backs(tab):
    return [a["value"] for _, a in tab.page.tags if a.get("name") == "_back"]


@pytest.fixture
def travellers():
    """Sanity 63, 77, 49 and 70."""
    return begun("traveller", {"loss": "0/2d6"}, "all")


def test_each_row_says_what_to_roll_what_it_needs_and_what_the_app_adds():
    tab = begun("savage", {"modifier": -2})
    dutch = ids(tab.campaign)[3]  # Spirit d4, and +1 for Humanity
    assert "Roll 5 or more Fear check: d4, d6. −1 is counted in" in row(tab, dutch)


def test_rows_are_answered_in_any_order_show_their_outcome_and_survive_a_reload(travellers):
    first, second, third, fourth = ids(travellers.campaign)
    tab = give(travellers, third, "check", 49)
    assert "Keeps control Held" in row(tab, third)
    assert tab.response["say"].startswith("Doc Okonjo: Keeps control.")
    tab = give(tab, first, "check", "00").reload()
    assert "cannot show 13" in give(tab, first, "loss", 13).refusal
    assert open_row(tab) == first
    give(give(give(tab, first, "loss", "3 4"), fourth, "check", 1), second, "check", 1)
    assert "/entry/" in tab.url
    assert [tab.campaign.sheet(who)["sanity"] for who in ids(tab.campaign)] == [56, 77, 49, 70]


def test_the_open_row_goes_round_the_table_before_anyone_rolls_again(travellers):
    order = []
    for shown in (99, 1, 99, 1, 2):
        order.append(open_row(travellers))
        (question,) = [one for one in travellers.campaign.questions() if one.who == order[-1]]
        give(travellers, question.who, question.name, shown)
    first, second, third, fourth = ids(travellers.campaign)
    assert [*order, open_row(travellers)] == [first, second, third, fourth, first, third]


def test_a_row_stays_open_for_its_wild_die_and_its_ace():
    tab = begun("savage", {})
    first, *_, dutch = ids(tab.campaign)
    assert open_row(give(tab, dutch, "fear", 4)) == dutch
    assert "4 so far: roll the d4 again" in row(tab, dutch)
    assert open_row(give(tab, dutch, "fear", 3)) == dutch
    assert open_row(give(tab, dutch, "fear_wild", 2)) == first


def test_a_decision_waits_on_its_row_and_holds_up_no_one():
    tab = begun("savage", {"modifier": -4})
    first, second, *_ = ids(tab.campaign)
    give(give(tab, first, "fear", 2), first, "fear_wild", 2)
    assert "Benny" in row(tab, first)
    assert open_row(tab) == second


def test_an_answer_from_elsewhere_keeps_the_gms_row_and_typing(travellers):
    first, _, third, _ = ids(travellers.campaign)
    field = f"typed-{asked(travellers, third, 'check').id}"
    travellers.campaign.answer(asked(travellers, first, "check").id, 1)
    travellers.get("~/ask", {"_row": third, field: "4"})
    assert open_row(travellers) == third
    assert [a["value"] for _, a in travellers.page.tags if a.get("name") == field] == ["4"]


def test_an_answer_or_a_take_back_that_is_sent_twice_counts_once(travellers):
    first = ids(travellers.campaign)[0]
    sent = {"_question": asked(travellers, first, "check").id, "given": 99}
    travellers.post("~/ask", sent).post("~/ask", sent | {"given": 1})
    assert (travellers.writes, travellers.response["say"]) == ([], "That was already answered.")
    give(travellers, first, "loss", 2)
    back = {"_back": take_backs(travellers)[0]}
    travellers.post("~/ask", back).post("~/ask", back)
    assert asked(travellers, first, "loss")
    assert open_row(travellers.post("~/ask", {"_back": take_backs(travellers)[0]})) == first


def test_an_answer_can_be_taken_back_from_the_result(travellers):
    first, entries = ids(travellers.campaign)[0], len(travellers.campaign.history)
    others = give(travellers, first, "check", 1).submit("/rest").campaign.history.last.parts[1:]
    assert travellers.post("~/ask", {"_back": take_backs(travellers)[0]}).url.endswith("/ask")
    give(give(travellers, first, "check", 99), first, "loss", 2)
    assert travellers.url.endswith(f"/entry/{entries + 1}")
    assert travellers.campaign.sheet(first)["sanity"] == 61
    assert travellers.campaign.history.last.parts[1:] == others


def test_the_sheet_leads_to_the_result_once_the_last_answer_has_come_from_elsewhere(travellers):
    travellers.campaign.roll_the_rest()
    assert "/entry/" in travellers.get("~/ask").url


def test_a_row_that_rolls_again_says_in_a_few_words_how_its_last_roll_went():
    campaign = Campaign("Night", seed=1)
    campaign.begin("check", {campaign.add("palladium", me=12): {"horror_factor": 14}}, ask="check")
    tab = Tab.holding(campaign).get("~/ask").submit("/ask", {"given": 3})
    assert "Horror Factor: 3, failed. Sanity check: d20" in tab.text


def test_held_results_wait_on_the_sheet_until_the_gm_tells_them():
    campaign = Campaign("Night", seed=1)
    campaign.add("traveller", name="Ann", end=8)
    tab = Tab.holding(campaign).get("~/check")
    assert tab.submit("/check", {"hold": True}).refusal
    assert not tab.campaign.prefs.hold_results
    tab = tab.submit("/check", {"traveller.loss": "0/2", "dice": "check"}).submit(
        "/ask", {"given": 100}
    )
    assert "players not told" in tab.text
    assert "56 → 54" in tab.text
    assert tab.campaign.view()["party"][0]["meters"][0]["value"] == 56
    tab = tab.reload().submit("/ask/tell")
    assert ("/entry/" in tab.url, tab.campaign.view()["party"][0]["meters"][0]["value"]) == (
        True,
        54,
    )
    assert tab.post("~/ask/tell").campaign.history.last.kind == "check"


def test_a_half_done_check_holds_other_changes_back_until_it_is_cancelled(travellers):
    before = travellers.campaign.state
    assert "half done" in travellers.get("~").post("~/clock/round").refusal
    travellers.get("~/ask").submit("/cancel")
    assert (travellers.campaign.state, travellers.campaign.prefs.pending) == (before, None)


def test_one_character_can_keep_real_dice_to_themselves():
    tab = Tab.holding(party())
    third = ids(tab.campaign)[2]
    tab.get(f"~/character/{third}/details").submit("/details", {"dice": "all"})
    tab.get("~/check").submit("/check", {"traveller.loss": "2/3"})
    assert [one.who for one in tab.campaign.questions()] == [third]
    assert "/entry/" in tab.submit("/ask", {"given": "?"}).url


def test_a_table_can_be_picked_from_with_the_apps_dice():
    tab = Tab.holding(party("palladium"))
    who = ids(tab.campaign)[0]
    tab.campaign.act(who, "edit", points=1)
    for _ in range(20):  # only a natural 1 passes, and then there is nothing to pick
        tab.get(f"~/check?who={who}").submit("/check", {"palladium.loss": "0/0", "picking": True})
        if tab.url.endswith("/ask"):
            break
    picked = tab.campaign.book("palladium").lookup("backlash", 99)
    assert picked.name in tab.text
    tab.submit("/ask", {"given": picked.id})
    assert tab.campaign.history.last.parts[0].gained == (picked.name,)


def test_with_the_apps_dice_a_decision_is_a_button_on_the_result():
    campaign = party("cortex")
    who = campaign.add("cortex", name="Pip", willpower=2, intelligence=2)
    tab = Tab.holding(campaign).get("~/check").submit("/check", {"cortex.difficulty": "heroic"})
    result, defaulted = tab.url, answering.finished_roll_sheet(tab.campaign).defaulted
    assert "Now: Numb" in row(tab, who, "result")
    (collapse,) = [one for one in defaulted if (one.who, one.name) == (who, "collapse")]
    assert tab.post("~/ask", {"_question": collapse.id, "given": "catatonic"}).url == result
    assert row(tab, who, "result").startswith("Pip Catatonic")


def test_someone_who_passes_and_goes_insane_is_not_stamped_held():
    tab = begun("traveller", {"loss": "20/21"})
    for who in ids(tab.campaign):
        give(tab, who, "check", 1)
    assert "Marrow Temporary insanity Sanity 63 → 43 Affected" in tab.text
    assert "Held" not in tab.text


def test_recovering_from_shaken_returns_to_the_party_with_the_outcome():
    campaign = party("savage")
    lorna = ids(campaign)[0]
    campaign.act(lorna, "add_condition", kind="shaken")
    campaign.set_prefs(dice="check")
    tab = Tab.holding(campaign).post(f"~/character/{lorna}/do/recover")
    give(give(tab, lorna, "recover", 5), lorna, "recover_wild", 2)
    assert (tab.url, tab.campaign.sheet(lorna)["conditions"]) == (tab.base, [])
    assert tab.message.startswith("Deputy Lorna Pike: Recovers.")


def test_a_secret_name_is_marked_and_stays_out_of_the_title():
    campaign = party()
    campaign.save_horror("Zorgoth", {"traveller": {"loss": "0/1"}}, secret=True)
    tab = Tab.holding(campaign).get("~/check")
    typed = {"source": "zorgoth", "traveller.loss": "0/1", "dice": "check"}
    assert "name withheld" not in tab.text
    for step in (
        lambda: tab.get("~/check", typed),
        lambda: tab.submit("/check"),
        lambda: tab.submit("/rest"),
    ):
        assert "name withheld" in step().text
        assert re.search(r'class="[^"]*\bsecret\b', tab.html)
        assert "zorgoth" not in tab.response["title"].lower()
    assert "Copy for chat" in tab.text
    assert "name withheld" not in tab.submit("/reveal").text
    assert "Conceal" in tab.text
    assert "End scene" in tab.text


def test_back_from_a_found_entry_keeps_the_search():
    tab = Tab.holding(party()).get("~/entry/1?find=Ilse&from=journal")
    assert f"#{tab.base}/journal?find=Ilse&from=journal" in tab.page.links
