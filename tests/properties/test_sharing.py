"""Any character survives a hand-off, and whatever pack or hand-off imports also renders."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.campaigns import ids, mixed
from support.examples import examples
from support.games import system
from support.random_play import RandomGM
from support.sharing import prepared, scarred
from support.web import Tab
from witsend import Refused
from witsend.adventures.models.horror import SavedHorror
from witsend.engine.games import GAMES
from witsend.sharing.files import read_handoff, write_handoff, write_pack
from witsend.sharing.handoff import consider, receive, send
from witsend.sharing.links import read_link, write_link
from witsend.sharing.packs import make_pack

CAMPAIGN = scarred(mixed(), "Ghoul")
HANDOFFS = [write_handoff(send(CAMPAIGN, who)) for who in ids(CAMPAIGN)]
CHECKS = {game: next(iter(system(game).sample_horrors.values())) for game in GAMES}
STATE = prepared().state.but(horrors=(SavedHorror(id="all", name="All", checks=CHECKS),))
PACK = write_pack(make_pack(STATE, ("options", "tables", "horrors"), notes=True))
ODD = [None, True, 0, 1, -1, 9, 99, 9_999, 10**9, 0.5, "", "x", "own", "1d6", "<b>", [], ["x"], {}]
seeded = examples(150)


@st.composite
def mutated(draw, texts):
    """The file with one value changed."""

    def places(parent):
        for key in parent if isinstance(parent, dict) else range(min(len(parent), 2)):
            yield parent, key
            if isinstance(parent[key], dict | list):
                yield from places(parent[key])

    document = json.loads(draw(st.sampled_from(texts)))
    found = list(places(document))
    parent, key = found[draw(st.integers(0, len(found) - 1))]
    parent[key] = draw(st.sampled_from(ODD))
    return json.dumps(document)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_a_round_trip_after_any_play_keeps_the_sheet_and_does_not_warn(game, seed):
    gm = RandomGM(game, Random(seed))
    gm.play(40)
    phone, before = mixed(), gm.mind
    phone.commit(phone.state.but(characters=(), house=gm.campaign.state.house), "prep", "Set up")
    receive(phone, read_handoff(write_handoff(send(gm.campaign, gm.who))), update=False)
    back = read_handoff(write_handoff(send(phone, gm.who)))
    arrival = consider(gm.campaign, back, update=True)
    assert (arrival.changed, arrival.older, arrival.differences) == (False, False, [])
    assert set(arrival.character.mind.habits) == set(before.habits)
    ignored = {"serial": 0, "habits": ()}
    assert dict(arrival.character.mind) | ignored == dict(before) | ignored


@seeded
@given(st.text(), st.integers(0, 600))
def test_a_link_with_any_text_in_it_is_refused_or_whole(text, place):
    handoff = send(CAMPAIGN, ids(CAMPAIGN)[0])
    link = "".join(write_link("https://example.org/", handoff))
    with suppress(Refused):
        assert read_link(link[:place] + text + link[place:]) == handoff


@seeded
@given(mutated(HANDOFFS))
def test_a_mutated_handoff_is_refused_or_renders(text):
    tab = Tab.holding(scarred(mixed(), "Ghoul")).get("/handoff").submit("/handoff", {"text": text})
    if not tab.refusal and not tab.submit("/preview").refusal:
        tab = tab.reload()
        assert "/damaged" not in tab.url
        who = tab.campaign.history.last.parts[0].who
        for page in (f"/character/{who}", f"/handoff/{who}", "/check", "/clock", "/journal"):
            assert tab.get(f"~{page}").url.endswith(page)


@seeded
@given(mutated([PACK]))
def test_a_mutated_pack_is_refused_or_renders(text):
    tab = Tab.holding(mixed()).get("~/packs").submit("/import", {"text": text})
    if not tab.refusal and not tab.submit("/preview").refusal:
        tab = tab.reload()
        pages = ["/horrors", "/packs", "/more/settings"]
        for horror in tab.campaign.state.horrors:
            pages += [f"/horrors/edit/{horror.id}", f"/check?horror={horror.id}"]
        for page in pages:
            assert tab.get(f"~{page}").url.endswith(page)
