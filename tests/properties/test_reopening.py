"""A finished check that is reopened in any way, and then cancelled, stands exactly as it was."""

from random import Random

import pytest

from support.campaigns import ids, party
from support.games import SOME_GAMES, system
from support.web import Tab
from witsend import Campaign
from witsend.campaign.pending import answering
from witsend.players.seats import receive


def any_answer(question, random):
    prompt = question.prompt
    return random.choice([None, *(prompt.choices if not prompt.dice else prompt.dice.totals[:-1])])


def finished_check(game, random):
    campaign = Campaign.load(party(game).export(), random.randrange(10**6))
    campaign.open_table()
    horror = list(system(game).sample_horrors.values())[-1] | {"source": "Ghoul"}
    campaign.begin("check", dict.fromkeys(ids(campaign), horror), ask="all")
    while questions := campaign.questions():
        one = questions[0]
        campaign.answer(one.id, any_answer(one, random) if one.prompt.dice else None)
    for aside in random.sample([campaign.note, campaign.conceal], random.randrange(3)):
        aside("Ghoul")
    return campaign


def reopen(campaign, random):
    """Take an answer back, or change a default as the GM or from a phone. Returns whose it was."""
    sheet = answering.open_roll_sheet(campaign) or answering.finished_roll_sheet(campaign)
    if sheet.defaulted and random.random() < 0.6:
        question = random.choice(sheet.defaulted)
        choice = random.choice(sorted(question.prompt.choices.keys() - {question.prompt.default}))
        if question.audience == "player" and random.random() < 0.7:
            seat = campaign.prefs.live.seat(question.who)
            assert receive(campaign, seat, question.id, choice).refusal == ""
        else:
            campaign.answer(question.id, choice)
        return question.who
    who, row = random.choice([one for one in sheet.rows.items() if one[1].answered])
    campaign.take_back(who, random.choice(row.answered).place)
    return who


@pytest.mark.parametrize("game", SOME_GAMES)
def test_reopening_and_cancelling_changes_nothing_and_no_other_sheet_moves_meanwhile(game):
    random, cancelled = Random(game), 0
    campaign = finished_check(game, random)
    for turn in range(12):
        campaign = finished_check(game, random) if turn % 4 == 3 else campaign
        before, sheets = (
            campaign.export(),
            {who: campaign.view(who)["you"] for who in ids(campaign)},
        )
        state, journal, touched = campaign.state, campaign.journal, set()
        for _ in range(random.randint(1, 3)):
            if (questions := campaign.questions()) and random.random() < 0.5:
                campaign.answer(questions[0].id, any_answer(questions[0], random))
            else:
                touched.add(reopen(campaign, random))
            if not campaign.prefs.pending:
                break  # that finished it again, which is no cancelling
            assert (campaign.state, campaign.journal) == (state, journal)
            for who in sheets.keys() - touched:
                assert campaign.view(who)["you"] == sheets[who]
        else:
            cancelled += 1
            reloaded = Tab.holding(Campaign.load(campaign.export())).get("~/ask").reload()
            after = reloaded.submit("/cancel").reload().campaign
            assert (after.state, after.journal) == (state, journal)
            assert "/entry/" in reloaded.url
            campaign.cancel()
            assert campaign.export() == before
    assert cancelled >= 4
