"""From a pasted page to play, on a party of every game."""

from pathlib import Path

from playwright.sync_api import expect

from support.campaigns import mixed

PAGE = (Path(__file__).parents[1] / "adventures" / "lighthouse.txt").read_text(encoding="utf-8")


def test_a_pasted_page_is_played_out_of_order_within_eight_taps(gm):
    campaign = mixed()
    names = [one.name for one in campaign.state.party]
    gm.load(campaign).go("/adventures").tap("Paste a scenario").fill("The scenario’s text", PAGE)

    gm.taps = 0
    gm.tap("Find the horrors").reload()
    expect(gm.page.locator(".found > li")).to_have_count(6)
    expect(gm.page.locator(".party-odds", has_text="to hold")).to_have_count(6 * len(names))
    gm.tap("Save 6 horrors").tap("Play step 5").tap("Roll")
    assert gm.taps <= 8
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Tallowman")
    expect(gm.page.locator(".results > li")).to_have_count(len(names))

    gm.tap("All steps").tap("Play step 2").tick(names[0], on=False).tap("Roll")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Reading the keeper's log")
    expect(gm.page.locator(".results > li")).to_have_count(len(names) - 1)

    gm.reload().tap("All steps")
    assert gm.page.locator(".plan .played .number").all_inner_texts() == ["2", "5"]
    gm.page.emulate_media(media="print")
    printed = gm.page.locator("body").inner_text() + gm.page.title()
    assert "Tallowman" not in printed
