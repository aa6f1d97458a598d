"""Secrets in a real browser: print, the Back list, and the player screen's lock."""

from playwright.sync_api import expect

from support.campaigns import dread, ids, party

SECRET = "Nyarlath"
FILL = """() => {
    localStorage.removeItem('witsend-page:screen')
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`neighbour${n++}`, 'x'.repeat(size)) } catch { size >>= 1 }
    }
}"""


def printed(gm, path):
    gm.go(path).page.emulate_media(media="print")
    text = gm.page.title() + gm.page.locator("body").inner_text()
    if "/player/" in path:
        text += gm.page.locator(".seat:has(#you)").inner_text()
    shown = gm.page.locator("input, textarea").filter(visible=True)
    text += "".join(field.input_value() for field in shown.all())
    gm.page.emulate_media(media="screen")
    return text


def test_a_horror_is_concealed_kept_out_of_print_and_revealed(gm):
    campaign = dread(dread(party(), "Ghoul"), SECRET)
    campaign.save_horror(SECRET, {"traveller": {"loss": "0/1"}})
    campaign.annotate(who := ids(campaign)[0], "The traitor")
    gm.load(campaign).tap("More").tap("Secrets").tap(f"Conceal {SECRET}")
    horror, sheet = campaign.state.horrors[0].id, f"/player/sheet/{who}"
    gms = ["", "/journal", "/entry/6", f"/character/{who}", "/horrors", f"/check?horror={horror}"]
    for path in (*gms, sheet, "/journal/recap/1"):
        text = printed(gm, path)
        assert (SECRET in text, "traitor" in text) == (False, False), path
        assert ("Ghoul" in text) == (path not in gms), path
    gm.go("/secrets").tick("Print the GM’s screens")
    assert SECRET in printed(gm, f"/character/{who}")
    assert SECRET not in printed(gm, sheet)
    gm.go("/secrets").tap(f"Reveal {SECRET}")
    assert SECRET in printed(gm, sheet)


def test_the_lock_holds_against_back_and_a_reload_with_storage_full(gm):
    gm.load(dread(dread(party(), "Ghoul"), SECRET, secret=True))
    gm.tap("Journal").tap(SECRET).tap("More").tap("Players").tap("Show players this device").kept()
    gm.page.evaluate(FILL)
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.tick("Hide the numbers").tap("Show the player screen")
    assert gm.page.evaluate("localStorage['witsend:settings']") is None
    for step in (gm.page.go_back, gm.page.go_back, gm.page.reload):
        step()
        assert SECRET not in gm.page.content()
        gm.page.wait_for_url("**/#/player")
        assert SECRET not in gm.ready().page.content()
        expect(gm.main).to_contain_text("Ghoul")
        expect(gm.page.locator(".meter")).to_have_count(0)
    gm.tap("For the GM").tick("I am the GM").tap("Leave the player screen")
    assert SECRET in gm.tap("Journal").text


def test_a_secret_horror_is_prepared_met_and_written_about(gm):
    campaign = party()
    campaign.save_horror("Shoggoths", {"traveller": {"loss": "1/1d6"}})
    campaign.set_date("14 March 1926, 9 pm")
    gm.load(campaign).go(f"/horrors/edit/{campaign.state.horrors[0].id}")
    gm.tick("Keep its name secret")
    gm.fill("Public name", "Something in the well").fill("Line to read out", "A shoggoth rises.")
    expect(gm.main).to_contain_text("Held back from players: this names Shoggoths")
    gm.fill("Line to read out", "The rope goes taut.").fill("Whisper 1", "It has your face.")
    gm.fill("Whisper 1 is for", name := campaign.state.characters[0].name)
    expect(gm.field("Whisper 2")).to_be_visible()
    gm.tap("Save").tap("Party").check("Shoggoths")
    assert f"“It has your face.” Tell {name} yourself" in gm.text

    gm.go("/note").fill("Note", "They spoke of a shoggoth.").tick("Players too")
    gm.tap("Show it anyway")
    expect(gm.main).not_to_contain_text("Held back")
    gm.tap("Save the note").go("/journal/recap/1")
    assert "Shoggoths" not in gm.text
    for told in ("Something in the well", "The rope goes taut.", "They spoke of a shoggoth."):
        assert told in gm.text
    gm.tap("Journal").tap("Note 14 March").tap("Make it private").go("/journal/recap/1")
    assert "shoggoth" not in gm.text

    gm.tap("Time").fill("Today is", "24 May 1926").tap("Set the date").tap("Pass the time")
    expect(gm.page.locator(".masthead")).to_contain_text("24 May 1926, 21:00")
    assert "Shoggoths 14 March 1926, 21:00" in gm.tap("Journal").text
