"""From a pasted page to play, on a party of every game."""

import re
from pathlib import Path

from playwright.sync_api import expect

from support.campaigns import mixed

PAGE = (Path(__file__).parents[1] / "adventures" / "lighthouse.txt").read_text(encoding="utf-8")
A_FORTNIGHT_ON = "{ const now = Date.now; Date.now = () => now() + 15 * 86_400_000 }"


def moves(gm):
    """By name and meter, the values before and after that each card of a result shows."""
    return {
        (card.locator("h2").inner_text(), meter): (before, after)
        for card in gm.page.locator(".card.story").all()
        for text in card.locator(".change").all_inner_texts()
        for meter, before, after in re.findall(r"(.+) (\S+) → (\S+)", text)
    }


def test_a_pasted_page_is_played_out_of_order_and_remembered_after_a_break(gm):
    campaign = mixed()
    names = [one.name for one in campaign.state.party]
    by_game = {one.system: one.name for one in campaign.state.party}
    spacer, deputy = by_game["traveller"], by_game["savage"]
    gm.load(campaign).go("/adventures").tap("Paste a scenario").fill("The scenario’s text", PAGE)

    gm.taps = 0
    gm.tap("Find the horrors").reload()
    expect(gm.page.locator(".found > li")).to_have_count(6)
    expect(gm.page.locator(".party-odds", has_text="to hold")).to_have_count(6 * len(names))
    gm.tap("Save 6 horrors").tap("Play step 5").tap("Roll")
    assert gm.taps <= 8
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Tallowman")
    expect(gm.page.locator(".results > li")).to_have_count(len(names))
    first = moves(gm)

    gm.tap("All steps").tap("Play step 2").tick(names[0], on=False).real_dice().tap("Roll")
    gm.roll("check", 100, spacer).roll("loss", 3, spacer)
    gm.roll("fear", 2, deputy).roll("fear_wild", 2, deputy)
    gm.tap("Keep", gm.row(deputy)).roll("fright", 14, deputy).tap("Roll the rest")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("Reading the keeper's log")
    expect(gm.page.locator(".results > li")).to_have_count(len(names) - 1)
    second = moves(gm)

    question = gm.page.locator(".madness", has_text=f"{deputy}: Minor phobia")
    question.locator("summary").get_by_text("Later").click()
    expect(question.locator(".picks")).to_be_hidden()
    offered = question.locator(".picks b").all_text_contents()
    gm.reload()
    expect(question.locator(".picks b")).to_have_text(offered)
    fear, pick = offered[1], question.locator(".picks button").nth(1)
    pick.press("Enter")
    expect(pick).to_have_attribute("aria-pressed", "true")
    expect(pick).to_be_focused()
    expect(gm.ready().row(deputy)).to_contain_text(f"Minor phobia ({fear})")
    expect(gm.page.get_by_role("button", name=f"Take back, for {spacer}")).to_have_count(2)
    cue = pick.locator(".cue").inner_text()

    gm.go("").page.add_init_script(A_FORTNIGHT_ON)
    gm.reload().tap("Previously")
    assert "Last played 2 weeks ago" in gm.text

    def standing(name):
        heading = gm.page.get_by_role("heading", name=name)
        return gm.page.locator(".last-session > li").filter(has=heading)

    # Sanity starts at END 9 × 7. The Tallowman costs at least 1, and the log cost 3.
    left = int(first[spacer, "Sanity"][1]) - 3
    expect(standing(spacer)).to_contain_text(f"Sanity 63 → {left}")
    for name, meter in first | second:
        start, end = (second | first)[name, meter][0], (first | second)[name, meter][1]
        if start != end:
            expect(standing(name)).to_contain_text(f"{meter} {start} → {end}")
    expect(standing(deputy)).to_contain_text(f"Minor phobia: {fear}")
    expect(standing(deputy)).to_contain_text(cue)

    gm.go("").tap("All steps")
    assert gm.page.locator(".plan .played .number").all_inner_texts() == ["2", "5"]
    gm.page.emulate_media(media="print")
    printed = gm.page.locator("body").inner_text() + gm.page.title()
    assert "Tallowman" not in printed


CELLAR = """THE CELLAR

Anyone who lifts the wet sheet must make a Sanity roll (0/1D3). Whoever drinks from the black trough
suffers 1D6 SAN. Ask for a Sanity roll if they stay the night."""


def test_finds_are_named_by_tapping_their_words_and_a_guess_is_switched(gm):
    gm.load(mixed()).go("/scenario").fill("The scenario’s text", CELLAR).tap("Find the horrors")

    def tap_words(number, *words):
        for word in words:
            gm.page.locator(f"#found-{number} .tap-words").get_by_text(word, exact=True).click()
        return gm.ready()

    tap_words(1, "lifts", "Anyone", "wet", "sheet")
    tap_words(2, "trough", "black").tap("Make it automatic").reload()
    expect(gm.field("Name of horror 1")).to_have_value("Wet sheet")
    expect(gm.page.locator("#found-2 .picked")).to_have_text(["black", "trough"])
    gm.tap("Add").fill("Loss for horror 3", "0/1")
    tap_words(3, "stay", "night").tap("Save 3 horrors").go("/horrors")
    expect(gm.page.locator(".saved-horrors li")).to_contain_text(
        [re.compile(r"Black trough.*1d6/1d6", re.DOTALL), "Stay the night", "Wet sheet"]
    )
