"""Hand-offs and packs between two browser profiles."""

import pytest

from support.browser import NARROW, at_the_table
from support.campaigns import dread, ids, party
from support.looking import assert_accessible, scan
from support.sharing import prepared


@pytest.fixture
def other(browser, site_url):
    """A second phone: small, dark, and not yet at the site."""
    options = {"color_scheme": "dark", "device_scale_factor": 2, "reduced_motion": "reduce"}
    with at_the_table(browser, site_url, NARROW, **options) as phone:
        yield phone


def test_a_character_goes_to_a_player_and_back_by_qr_code(gm, other):
    campaign = dread(party(), "Wraith", secret=True)
    who = ids(campaign)[0]
    campaign.annotate(who, "Is a clone")
    link = scan(gm.load(campaign).go(f"/character/{who}").tap("Give a player a copy").page)
    assert link.startswith(f"{gm.url}#/handoff/3-")

    other.page.goto(link)
    assert other.ready().address == "/handoff/preview"
    assert_accessible(other.page)
    other.tap("Add the character").go(f"/character/{who}")
    assert "Trauma" in other.text
    assert not any(word in other.text for word in ("Wraith", "clone"))
    assert link[-40:] not in other.page.evaluate("JSON.stringify(localStorage)")

    other.tap("Correct the numbers").fill("Sanity", 41).tap("Save")
    back = scan(other.tap("Give a player a copy").page)
    gm.go("/more").tap("Receive a character")
    gm.fill("Paste the link", f"Here: {back[:70]}\n{back[70:]} see you").tap("Preview")
    assert "has changed" not in gm.text
    gm.tap("Update my copy").reload().go(f"/character/{who}")
    assert all(words in gm.text for words in ("41 of", "Wraith", "Is a clone"))
    assert "41 of" not in gm.go("").tap("Undo").go(f"/character/{who}").text


def test_a_pack_goes_to_another_gm_and_back(gm, other):
    gm.load(prepared()).go("/more").tap("Saved horrors").tap("New horror")
    gm.fill("Name", "Choir").fill("Sanity loss", "2/2d6").tap("Save")
    pack = gm.tap("Packs").tick("Include my GM’s notes").download("Download")

    def bring(to, data):
        file = {"name": "pack.json", "mimeType": "application/json", "buffer": data}
        to.go("/packs").field("Pack file").set_input_files(file)
        return to.tap("Preview")

    assert_accessible(bring(other.open().load(party()), pack).page)
    other.tap("Import").go("/check").tap("Choir")
    assert other.field("Loss").input_value() == "2/2d6"
    returned = other.go("/packs").tick("Include my GM’s notes").download("Download")
    assert returned == pack
    assert "nothing in this pack that you do not have" in bring(gm, returned).text
    assert "Nothing lurks" in other.go("").tap("Undo").go("/horrors").text
